// Partitions by node over time. A span is one node's hold on one partition.
import { h } from "../core/dom.js";
import { clock, compact, count, duration } from "../core/format.js";

const PADDING = 6;
const LEAST_LANE = 58;
const KINDS = { FIRST: "Planned", SPLIT: "Split off", TAKEOVER: "Taken over", RESUMED: "Resumed" };
const ENDINGS = {
  RUNNING: "Running",
  SILENT: "Not heard from",
  DONE: "Done",
  LOST: "Lost with its worker",
  INTERRUPTED: "Interrupted by a change of manager",
  RELEASED: "Let go",
};

export const timelineLegend = (spans) =>
  h(
    "div.legend",
    Object.entries({ ...KINDS, LOST: "Worker lost", INTERRUPTED: "Manager changed", SILENT: ENDINGS.SILENT, RUNNING: "Running" })
      .filter(([kind]) => spans.some((span) => span.began === kind || span.ended === kind))
      .map(([kind, label]) => h("span", h("i.swatch", { class: kind.toLowerCase() }), label)),
  );

export function timeline(spans, axis, managers) {
  const lanes = [...Map.groupBy(spans, (span) => span.node)]
    .sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }))
    .map(([node, own]) => ({ node, own, tracks: pack(own), managed: managers.includes(node) }));
  const pitch = lanes.flatMap((lane) => lane.tracks).length > 20 ? 12 : 25;
  const middles = new Map();
  let top = 0;
  for (const lane of lanes) {
    Object.assign(lane, { top, height: Math.max(LEAST_LANE, lane.tracks.length * pitch + 2 * PADDING) });
    const first = top + (lane.height - (lane.tracks.length - 1) * pitch) / 2;
    lane.tracks.forEach((track, index) => track.forEach((span) => middles.set(span, first + index * pitch)));
    top += lane.height;
  }

  const bar = (span) =>
    h(
      "div.span",
      {
        class: `${span.began} ${span.ended}`.toLowerCase(),
        style: `left: ${axis.at(span.start)}%; width: ${axis.at(span.end) - axis.at(span.start)}%;
                top: ${middles.get(span) - (pitch - 4) / 2}px; height: ${pitch - 4}px`,
        "data-tip": `Partition ${span.partition} on ${span.node}\n${beginning(span, spans)}
                     ${clock(span.start)} for ${duration(span.end - span.start)}, ${count(span.rows)} rows\n${ending(span)}`,
      },
      h("span", `#${span.partition}`, h("span.rows", `${compact(span.rows)} rows`)),
    );
  const handover = (span) => {
    const from = origin(span, spans);
    if (!from) return null;
    const [x1, x2] = [Math.min(from.end, span.start), span.start].map((time) => `${axis.at(time)}%`);
    const y2 = middles.get(span);
    // A split leaves from the bar's edge, clear of its label.
    const y1 = middles.get(from) + (span.began === "SPLIT" ? ((y2 < middles.get(from) ? -1 : 1) * (pitch - 4)) / 2 : 0);
    return h(
      "g",
      { class: span.began.toLowerCase() },
      h("line", { x1, y1, x2, y2 }),
      span.began === "SPLIT" && h("circle", { cx: x1, cy: y1, r: 3 }),
    );
  };
  return h(
    "div.chart.timeline",
    { role: "img", "aria-label": "Partitions by node over time. The table after it has the same." },
    h("div", lanes.map(laneLabel)),
    h(
      "div.plot",
      axis.grid(),
      lanes.map((lane) => h("div.rule", { style: `top: ${lane.top}px` })),
      spans.map(bar),
      h("svg", spans.map(handover)),
    ),
    axis.labels(),
  );
}

export function beginning(span, spans) {
  const from = origin(span, spans);
  if (!from) return KINDS[span.began];
  return span.began === "SPLIT" ? `Split off #${from.partition} on ${from.node}` : `Taken over from ${from.node}`;
}

export const ending = (span) => ENDINGS[span.ended];

/** The span that this one got its work from. Spans are in the order of their start. */
function origin(span, spans) {
  const partition = { SPLIT: span.splitFrom, TAKEOVER: span.partition }[span.began];
  if (partition == null) return null;
  return spans.findLast((other) => other !== span && other.partition === partition && other.start <= span.start);
}

/** An end is noted at the manager's next look, so it may lie just after the same worker's next start. */
const slack = (span) => (["RUNNING", "SILENT"].includes(span.ended) ? 0 : Math.min(500, (span.end - span.start) / 4));

/** Puts spans that overlap on tracks of their own. */
function pack(spans) {
  const tracks = [];
  for (const span of spans) {
    const free = tracks.find((track) => track.at(-1).end <= span.start + slack(track.at(-1)));
    if (free) free.push(span);
    else tracks.push([span]);
  }
  return tracks;
}

const laneLabel = ({ node, own, height, managed }) =>
  h(
    "div.lane",
    { style: `height: ${height}px`, "data-tip": node },
    h("div.strong", node),
    h("div.muted.small", `${compact(own.reduce((sum, span) => sum + span.rows, 0))} rows`),
    managed && h("div.muted.small", "manager"),
  );
