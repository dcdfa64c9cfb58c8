import { h } from "../core/dom.js";
import { counted, duration, timeZone } from "../core/format.js";
import { get } from "../core/http.js";
import { go, link } from "../core/route.js";
import { badge, chips, empty, heading, moment, pager, searchBox } from "../parts/blocks.js";
import { table } from "../parts/table.js";
import { elapsed, hasFailed } from "./facts.js";

const PAGE_SIZE = 20;
const STATUSES = [
  ["STARTING,STARTED,STOPPING", "Running"],
  ["COMPLETED", "Completed"],
  ["FAILED", "Failed"],
  ["STOPPED", "Stopped"],
  ["ABANDONED", "Abandoned"],
  ["UNKNOWN", "Unknown"],
];

export const title = () => "Executions";

/** The address keeps the cursors of all pages up to this one, so that there is a way back. */
const cursors = (query) => query.pages?.split(" ") ?? [];

export async function load({ query }) {
  const { job, status, q } = query;
  const filter = { job, status, q, zone: /\d-\d\d-\d/.test(q) ? timeZone() : null };
  const [page, jobs] = await Promise.all([search(filter, cursors(query).at(-1)), get("catalog")]);
  return { page, jobs };
}

/** In a long history a search may come back before it has found anything, with the place to go on from. */
async function search(filter, cursor) {
  const place = location.hash;
  let page = { items: [], next: cursor };
  do page = await get("executions", { ...filter, cursor: page.next, count: PAGE_SIZE });
  while (!page.items.length && page.next != null && location.hash === place);
  return page;
}

export function describe({ page, jobs }, { query }) {
  const { job, status, q } = query;
  const filter = { job, status, q };
  const choice = (name, label, all, options) =>
    h(
      "select",
      {
        "aria-label": label,
        value: filter[name] ?? "",
        onchange: (event) => go("executions", { ...filter, [name]: event.target.value }),
      },
      [["", all], ...options].map(([value, text]) => h("option", { key: value, value }, text)),
    );
  const before = cursors(query);
  const unsearched = page.next != null && page.items.length < PAGE_SIZE ? ". Older ones are not searched yet" : "";
  const pageAt = (trail) => link("executions", { ...filter, pages: trail.join(" ") });
  return [
    heading("Executions", "Newest first"),
    h(
      "div.filters",
      { key: "filters", role: "search" },
      searchBox("Job, #id, date, parameter or error", "executions", filter),
      choice(
        "job",
        "Job",
        "All jobs",
        jobs.map(({ jobName }) => [jobName, jobName]),
      ),
      choice("status", "Status", "Any status", STATUSES),
    ),
    h(
      "section.card.bare",
      page.items.length
        ? table(COLUMNS, page.items, (execution) => execution.executionId)
        : nothing(job || status || q),
      (page.items.length > 0 || before.length > 0) &&
        pager(
          `Page ${before.length + 1}, ${counted(page.items.length, "execution")}${unsearched}`,
          ["Newer", before.length > 0 && pageAt(before.slice(0, -1))],
          ["Older", page.next != null && pageAt([...before, page.next])],
        ),
    ),
  ];
}

const nothing = (filtered) =>
  filtered
    ? empty("search", "No execution matches", h("a", { href: link("executions") }, "Clear the filters"))
    : empty("executions", "Nothing has run yet", h("a", { href: link("jobs") }, "See the jobs"));

const reason = (execution) =>
  execution.reason && h("div.small", { class: hasFailed(execution) ? "toned bad" : "muted" }, execution.reason);

const COLUMNS = [
  {
    title: "Execution",
    class: "wrap",
    cell: ({ jobName, executionId }) =>
      h("a.strong", { href: link(`executions/${executionId}`) }, `${jobName} #${executionId}`),
  },
  { title: "Status", cell: (execution) => badge(execution.batchStatus) },
  {
    title: "Details",
    class: "wider",
    cell: (execution) => [chips(execution.jobParameters ?? {}), reason(execution)],
  },
  { title: "Started", cell: (execution) => moment(execution.startTime) },
  { title: "Duration", class: "number", cell: (execution) => duration(elapsed(execution)) },
];
