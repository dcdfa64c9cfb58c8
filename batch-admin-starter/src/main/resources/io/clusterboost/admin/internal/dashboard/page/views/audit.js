import { h } from "../core/dom.js";
import { count, counted, dateTime, duration } from "../core/format.js";
import { get, serverNow } from "../core/http.js";
import { go } from "../core/route.js";
import { badge, button, card, empty, heading, noMatch, searchBox, trace, twoLines } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";
import { table } from "../parts/table.js";

export const title = () => "Audit";

export const load = ({ query: { trackingId, q } }) => (trackingId ? get("audit", { trackingId, q }) : null);

export function describe(found, { query }) {
  function onsubmit(event) {
    event.preventDefault();
    go("audit", { trackingId: event.target.elements.trackingId.value.trim() });
  }
  const input = { name: "trackingId", type: "search", placeholder: "Tracking id", "aria-label": "Tracking id" };
  return [
    heading("Audit", "What ran where under one tracking id"),
    h(
      "form.filters",
      { key: "audit", role: "search", onsubmit },
      h("div.search", icon("search"), h("input", { ...input, value: query.trackingId })),
      button("Look up", null, null, { type: "submit", class: "primary" }),
    ),
    found && (found.runs.length || query.q) ? runs(found, query) : h("section.card", nothing(query.trackingId)),
  ];
}

const nothing = (trackingId) =>
  trackingId
    ? empty("search", "Nothing is recorded under this id", `Check the spelling of “${trackingId}”. Old records expire.`)
    : empty(
        "audit",
        "Enter a tracking id",
        "A call's results, its future and its exception each give theirs by getTrackingId().",
      );

function runs({ total, runs }, query) {
  const end = (run) => run.end ?? (run.status === "RUNNING" ? serverNow() : null);
  const first = Math.min(...runs.map((run) => run.start));
  const length = Math.max(...runs.map((run) => end(run) ?? run.start)) - first || 1;
  const share = (millis) => `${(millis / length) * 100}%`;
  const columns = [
    { title: "Task", class: "wrap", cell: task },
    { title: "Node", cell: (run) => run.node },
    { title: "Status", cell: (run) => badge(run.status) },
    { title: "Started", class: "nowrap", cell: (run) => dateTime(run.start) },
    { title: "Duration", class: "number", cell: (run) => duration(end(run) && end(run) - run.start) },
    {
      title: "When",
      cell: (run) =>
        h(
          "div.meter.stretch",
          { class: run.status === "FAILED" && "bad" },
          h("div", {
            style: `margin-left: ${share(run.start - first)}; width: ${share((end(run) ?? run.start) - run.start)}`,
          }),
        ),
    },
  ];
  const summary = total > runs.length ? `the newest ${count(runs.length)} of ${count(total)}` : counted(total, "run");
  return card(
    "Runs",
    [h("span.muted", summary), searchBox("Search runs", "audit", query)],
    runs.length ? table(columns, runs, (run) => run.id) : noMatch("run"),
  );
}

function task({ task, failure }) {
  const dot = task.lastIndexOf(".");
  return [
    twoLines(h("span.strong", task.slice(dot + 1)), task.slice(0, Math.max(0, dot))),
    failure && [
      h("div.toned.bad", [failure.type, failure.message].filter(Boolean).join(": ")),
      trace(failure.stackTrace),
    ],
  ];
}
