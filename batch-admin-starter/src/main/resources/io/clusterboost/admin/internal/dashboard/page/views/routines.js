// Each routine as a grid of dates by jobs. A cell leads to its run's details and actions.
import { h } from "../core/dom.js";
import { counted, duration, words } from "../core/format.js";
import { get, post, serverNow, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { badge, button, card, empty, facts, heading, pager, searchBox } from "../parts/blocks.js";
import { ask, field } from "../parts/dialog.js";
import { table } from "../parts/table.js";

const DAY_MILLIS = 86_400_000;
const PAGE_DAYS = 14;

export const title = () => "Routines";

export async function load({ query }) {
  const routines = await get("routines");
  return Promise.all(routines.map(({ name }) => get(pathOf(name), { to: query.to, q: query.q })));
}

export const describe = (grids, { query }) => [
  heading("Routines", "Each job runs once for each business date, after those that it depends on"),
  h("div.filters", { key: "filters", role: "search" }, searchBox("Job, state, date or #id", "routines", { q: query.q })),
  grids.map((grid) => (query.q?.trim() ? foundCard(grid, query) : [runCard(grid, query), gridCard(grid, query)])),
];

const pathOf = (name) => `routines/${encodeURIComponent(name)}`;
const plusDays = (date, days) => new Date(Date.parse(date) + days * DAY_MILLIS).toISOString().slice(0, 10);
const startedBy = ({ origin, attempt }) => `${words(origin)}, attempt ${attempt}`;
const timeOf = ({ state, startTime, endTime }) =>
  startTime && (endTime || state === "RUNNING") ? duration((endTime ?? serverNow()) - startTime) : null;

function gridCard({ routine, from, to, runs }, query) {
  const dates = Array.from({ length: PAGE_DAYS }, (_, index) => plusDays(to, -index));
  const byCell = new Map(runs.map((run) => [`${run.date} ${run.job}`, run]));
  const head = (date) => h("th", { scope: "col", title: date }, date.slice(5));
  const line = ({ name, after }) =>
    h(
      "tr",
      { key: name },
      h("th", { scope: "row", title: after.length ? `After ${after.join(", ")}` : null }, name),
      dates.map((date) => h("td", cell(routine, byCell.get(`${date} ${name}`), query))),
    );
  return card(
    routine.name,
    settings.mayOperate && [
      button("Cancel backfill", null, () => cancelBackfill(routine)),
      button("Backfill", "plus", () => backfill(routine), { class: "primary" }),
    ],
    h(
      "div.runs",
      h(
        "table",
        h("thead", h("tr", h("th", { scope: "col" }, "Job"), dates.map(head))),
        h("tbody", routine.jobs.map(line)),
      ),
    ),
    pager(
      `${from} to ${to}`,
      ["Later", to < routine.latestDate && link("routines", { to: plusDays(to, PAGE_DAYS) })],
      ["Earlier", link("routines", { to: plusDays(to, -PAGE_DAYS) })],
    ),
  );
}

function foundCard({ routine, from, to, runs }, { q }) {
  const address = ({ date, job }) => link("routines", { to: date, routine: routine.name, date, job });
  const columns = [
    { title: "Run", class: "wrap", cell: (run) => h("a", { href: address(run) }, `${run.job} on ${run.date}`) },
    { title: "State", cell: (run) => badge(run.state) },
    { title: "Started by", cell: startedBy },
    { title: "Note", class: "wrap", cell: (run) => run.note },
  ];
  return card(
    routine.name,
    null,
    runs.length
      ? table(columns, runs.toReversed(), (run) => `${run.date} ${run.job}`)
      : empty("search", "No run matches", "Search for a job, a state, a date such as 2027-01-31, or an execution."),
    pager(
      `Searched ${from} to ${to}`,
      ["Latest", to < routine.latestDate && !q.includes(to) && link("routines", { q })],
      ["Earlier", !q.includes(to) && link("routines", { q, to: plusDays(from, -1) })],
    ),
  );
}

function cell(routine, run, { to }) {
  if (!run) return h("span.muted", "–");
  const { date, job, state, note } = run;
  const href = link("routines", { to, routine: routine.name, date, job });
  const onclick = () => scrollTo(0, 0);
  return h(
    "a",
    { href, onclick, title: note || null, "aria-label": `${job} on ${date}: ${words(state)}` },
    badge(state),
    h("div.muted.small", timeOf(run)),
  );
}

function runCard({ routine, runs }, query) {
  const ofDate = runs.filter(({ date }) => routine.name === query.routine && date === query.date);
  const run = ofDate.find(({ job }) => job === query.job);
  if (!run) return null;
  const { executionId } = run;
  return card(
    `${run.job} on ${run.date}`,
    settings.mayOperate && actions(routine, run, ofDate),
    h(
      "div.padded",
      facts(
        [
          ["State", [badge(run.state), " ", run.note]],
          ["Started by", startedBy(run)],
          ["Follows", routine.jobs.find(({ name }) => name === run.job).after.join(", ")],
          ["Duration", timeOf(run)],
          ["Execution", executionId != null && h("a", { href: link(`executions/${executionId}`) }, `#${executionId}`)],
        ].filter(([, value]) => value),
      ),
    ),
  );
}

function actions(routine, { date, job, state }, ofDate) {
  // By this sum the server knows a request that rests on an old view.
  const attempts = ofDate.reduce((sum, run) => sum + run.attempt, 0);
  function action(label, path, body, text) {
    const submit = () => post(`${pathOf(routine.name)}/${path}`, { ...body, attempts });
    const question = { title: `${label}: ${body.job ?? "all jobs"} on ${date}?`, text, confirm: label, submit };
    return button(label, null, () => ask({ ...question, danger: path !== "restart" }));
  }
  const twice = "Nothing undoes the first run's work.";
  return [
    state === "FAILED" && action("Restart", "restart", { date, job }, "It goes on from where it was."),
    ["FAILED", "WAITING", "MISSED", "CANCELLED"].includes(state) &&
      action("Pass over", "pass-over", { date, job }, "The jobs that depend on it go on without it."),
    ["COMPLETED", "FAILED", "PASSED_OVER"].includes(state) && [
      action("Run again", "run-again", { date, job }, `The jobs that depend on it run again too. ${twice}`),
      action("Run the date again", "run-again", { date }, twice),
    ],
  ];
}

function backfill({ name, latestDate }) {
  const day = (part) => h("input", { type: "date", name: part, required: true, max: latestDate });
  ask({
    title: `Backfill ${name}`,
    text: "This runs the jobs of these dates that have not run. Tonight's run does not wait for it.",
    confirm: "Start backfill",
    fields: () => [field("From", day("from")), field("To", day("to"))],
    async submit(form) {
      const { dates } = await post(`${pathOf(name)}/backfill`, Object.fromEntries(form));
      return dates ? `${counted(dates, "date")} will run` : "Nothing is left to run on these dates";
    },
  });
}

const cancelBackfill = ({ name }) =>
  ask({
    title: `Cancel the backfill of ${name}?`,
    text: "Jobs that are running go on. The others can be backfilled later.",
    confirm: "Cancel backfill",
    danger: true,
    async submit() {
      const { dates } = await post(`${pathOf(name)}/backfill/cancel`);
      return dates ? `The backfill of ${counted(dates, "date")} is cancelled` : "No backfill was waiting";
    },
  });
