// One step execution: its figures, its rate and its partitions over time.
import { timeAxis } from "../charts/axis.js";
import { breakdown } from "../charts/breakdown.js";
import { rateChart } from "../charts/rate.js";
import { beginning, ending, timeline, timelineLegend } from "../charts/timeline.js";
import { h } from "../core/dom.js";
import { clock, compact, count, counted, duration, percent, roughly } from "../core/format.js";
import { serverNow } from "../core/http.js";
import { card, facts, meter, searchBox, tile } from "../parts/blocks.js";
import { searchedTable, table } from "../parts/table.js";
import { elapsed, isRunning, SILENCE_MILLIS } from "./facts.js";

const LONG_BREAK_MILLIS = 60_000;
const TONES = { COMPLETED: "good", FAILED: "bad", STOPPED: "warn", ABANDONED: "warn" };

export function figures(step, progress) {
  const running = isRunning(step);
  const fraction = step.batchStatus === "COMPLETED" ? 1 : progress.fraction;
  const rate = running ? progress.rowsPerSecond : (step.readCount * 1000) / Math.max(1, elapsed(step));
  const sinceSaved = running ? Math.max(0, serverNow() - progress.asOf) : 0;
  const having = (kind) => progress.spans.filter((span) => span.began === kind).length;
  return h(
    "section.tiles",
    { "aria-label": `Figures of ${step.stepName}` },
    h(
      "dl",
      tile(
        "Progress",
        percent(fraction),
        fraction == null ? `${step.stepName}, of unknown size` : `of ${step.stepName}`,
      ),
      tile(
        "Rows read",
        count(progress.rows),
        progress.earlierRows > 0
          ? `${compact(progress.earlierRows)} before the restart`
          : `${count(step.writeCount)} written`,
      ),
      tile("Rows per second", count(rate), running ? savedWhen(progress) : "on average"),
      running
        ? tile("Time left", roughly(progress.millisLeft), `running for ${roughly(elapsed(step))}`)
        : tile("Duration", duration(elapsed(step)), counted(step.commitCount, "commit")),
      progress.snapshotAgeMillis != null &&
        tile("Snapshot", roughly(progress.snapshotAgeMillis + sinceSaved), "since it was taken"),
      tile(
        "Rejected",
        count(progress.parallel ? progress.rejects : step.skipCount),
        `${count(step.filterCount)} filtered out`,
      ),
      progress.spans.length > 0 &&
        tile(
          "Partitions",
          count(new Set(progress.spans.map((span) => span.partition)).size),
          `${counted(having("SPLIT"), "split")}, ${counted(having("TAKEOVER"), "takeover")}`,
        ),
    ),
    (running || fraction != null) && meter("Progress", fraction, TONES[step.batchStatus]),
  );
}

const savedWhen = ({ asOf }) =>
  asOf > 0 && serverNow() - asOf > SILENCE_MILLIS ? `last saved ${roughly(serverNow() - asOf)} ago` : "lately";

/** `control` stands beside the rate, which it changes. */
export function charts(progress, control, here, query) {
  const since = endOfLongBreak(progress.spans);
  const [rates, spans] = [progress.rates, progress.spans].map((all) => all.filter((each) => each.start >= since));
  const stretches = [...rates, ...spans];
  if (!stretches.length) return control && card("Rate", control);
  const axis = timeAxis(
    Math.min(...stretches.map((each) => each.start)),
    Math.max(...stretches.map((each) => each.end)),
  );
  const note = !progress.parallel && h("span.muted.small", "since this page was opened");
  return [
    (rates.length > 0 || control) && card("Rate", [note, control], rates.length > 0 && rateChart(rates, axis)),
    spans.length > 0 &&
      card(
        "Partitions by node",
        [managedBy(progress.managers), timelineLegend(spans)],
        timeline(spans, axis, progress.managers),
        spanTable(progress, progress.spans.length - spans.length, here, query),
      ),
  ];
}

const managedBy = (nodes) => nodes.length > 0 && h("span.muted.small", `managed by ${nodes.join(", then ")}`);

/** A restart on the next day would squeeze all work into two slivers, so the charts begin after such a break. */
function endOfLongBreak(spans) {
  let since = 0;
  let busyUntil = spans[0]?.start;
  const last = Math.max(...spans.map((span) => span.end));
  for (const { start, end } of spans) {
    if (start - busyUntil > Math.max(LONG_BREAK_MILLIS, last - start)) since = start;
    busyUntil = Math.max(busyUntil, end);
  }
  return since;
}

function spanTable({ spans, spansLeftOut }, earlier, here, query) {
  const columns = [
    { title: "Partition", cell: (span) => `#${span.partition}` },
    { title: "Node", cell: (span) => span.node },
    { title: "How it began", cell: (span) => beginning(span, spans) },
    { title: "Started", cell: (span) => clock(span.start) },
    { title: "Duration", class: "number", cell: (span) => duration(span.end - span.start) },
    { title: "Rows", class: "number", cell: (span) => count(span.rows) },
    { title: "How it ended", cell: ending },
  ];
  const notes = [
    earlier > 0 && `, with ${count(earlier)} more from before a long break`,
    spansLeftOut > 0 && ` (${count(spansLeftOut)} more are not kept)`,
  ];
  return h(
    "details.spans",
    h("summary", "As a table", notes),
    h("div.padded", searchBox("Search partitions", here, query, "span")),
    searchedTable("partition", query.span, columns, spans, (span, index) => index),
  );
}

export const timeSpent = ({ millisByPhase }) =>
  Object.values(millisByPhase).some(Boolean) &&
  card("Time spent", h("span.muted.small", "summed over all threads and nodes"), breakdown(millisByPhase));

export function stages({ stages }) {
  const latency = (micros) => (micros < 10_000 ? `${(micros / 1000).toFixed(1)} ms` : duration(micros / 1000));
  const ofCalls = (title, field, format) => ({
    title,
    class: "number",
    cell: ({ calls }) => calls && format(calls[field]),
  });
  const columns = [
    { title: "Stage", cell: (stage) => stage.name },
    { title: "Time", class: "number", cell: (stage) => duration(stage.millis) },
  ];
  const callColumns = [
    ofCalls("In flight", "inFlight", count),
    ofCalls("Calls", "made", count),
    ofCalls("Retries", "retries", count),
    ofCalls("Median", "medianMicros", latency),
    ofCalls("99th percentile", "p99Micros", latency),
  ];
  const shown = stages.some((stage) => stage.calls) ? [...columns, ...callColumns] : columns;
  const rows = table(shown, stages, (stage) => stage.name);
  return stages.length > 0 && card("Stages", null, rows);
}

export function notes({ fenced, notes }) {
  const fence = fenced ? "Yes: each row is written once" : "No: a failure may repeat writes";
  return fenced != null && card("Notes", null, h("div.padded", facts([["Fenced", fence], ...Object.entries(notes)])));
}

export const totals = ({ totals }) =>
  Object.keys(totals).length > 0 && card("Totals", null, h("div.padded", facts(Object.entries(totals))));
