import { h } from "../core/dom.js";
import { count, counted, duration, percent, roughly } from "../core/format.js";
import { get, serverNow, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { badge, button, card, empty, heading, meter, moment, searchBox, tile, twoLines } from "../parts/blocks.js";
import { matching, table } from "../parts/table.js";
import { elapsed, isRunning, SILENCE_MILLIS } from "./facts.js";
import { start } from "./operations.js";

const MOST_RUNNING = 5;
const RUNNING = "STARTING,STARTED,STOPPING";

export const title = () => "Jobs";

export async function load() {
  const jobs = await get("catalog");
  const busy = jobs.some((job) => job.running > 0);
  const running = busy ? (await get("executions", { status: RUNNING, count: MOST_RUNNING })).items : [];
  return { jobs, running: await Promise.all(running.map(withProgress)) };
}

async function withProgress(execution) {
  const step = (await get(`executions/${execution.executionId}`)).steps.find(isRunning);
  return { ...execution, step, progress: step && (await get(`steps/${step.stepExecutionId}/progress`)) };
}

export function describe({ jobs, running }, { query }) {
  const ended = (status) => jobs.filter((job) => job.lastExecution?.batchStatus === status).length;
  const busy = jobs.reduce((sum, job) => sum + job.running, 0);
  const found = matching(jobColumns(), jobs, query.q);
  return [
    heading("Jobs", "Each job of the application, and how it last went"),
    h(
      "section.tiles",
      h(
        "dl",
        tile("Jobs", count(jobs.length), `${count(jobs.filter((job) => !job.lastExecution).length)} never run`),
        tile("Running", count(busy), "right now"),
        tile("Completed", count(ended("COMPLETED")), "when they last ran"),
        tile(
          "Failed",
          h("span", { class: ended("FAILED") > 0 && "toned bad" }, count(ended("FAILED"))),
          "when they last ran",
        ),
      ),
    ),
    running.length > 0 &&
      card(
        "Running now",
        busy > running.length && h("a", { href: link("executions", { status: RUNNING }) }, `All ${count(busy)}`),
        table(RUNNING_COLUMNS, running, (execution) => execution.executionId),
      ),
    card(
      "All jobs",
      jobs.length > 0 && searchBox("Search jobs", "jobs", query),
      found.length ? table(jobColumns(), found, (job) => job.jobName) : nothing(jobs),
    ),
  ];
}

const nothing = (jobs) =>
  jobs.length
    ? empty("search", "No job matches", `The application has ${counted(jobs.length, "job")}.`)
    : empty("jobs", "No jobs", "Declare a Spring Batch Job as a bean, and it shows here.");

const toExecution = ({ executionId }, ...text) => h("a", { href: link(`executions/${executionId}`) }, text);

const RUNNING_COLUMNS = [
  {
    title: "Execution",
    class: "wrap",
    cell: (run) => h("span.strong", toExecution(run, `${run.jobName} #${run.executionId}`)),
  },
  {
    title: "Step",
    class: "wide",
    cell: ({ step, progress }) =>
      h(
        "div.gauge",
        h("span.small", step?.stepName ?? "Starting", progress?.fraction != null && ` · ${percent(progress.fraction)}`),
        meter("Progress", progress?.fraction),
        progress?.asOf > 0 &&
          serverNow() - progress.asOf > SILENCE_MILLIS &&
          h("span.small.toned.warn", `Last saved ${roughly(serverNow() - progress.asOf)} ago`),
      ),
  },
  { title: "Rows", class: "number", cell: (run) => count(run.progress?.rows) },
  { title: "Rows per second", class: "number", cell: (run) => count(run.progress?.rowsPerSecond) },
  { title: "Running for", class: "number", cell: (run) => roughly(elapsed(run)) },
  { title: "Time left", class: "number", cell: (run) => roughly(run.progress?.millisLeft) },
];

const jobColumns = () => [
  {
    title: "Job",
    class: "wrap",
    cell: (job) =>
      twoLines(
        h("a.strong", { href: link("executions", { job: job.jobName }) }, job.jobName),
        !job.launchable && "not on this node",
      ),
  },
  {
    title: "Last execution",
    cell: ({ lastExecution: last }) =>
      last
        ? h("div.inline", badge(last.batchStatus), toExecution(last, `#${last.executionId}`))
        : h("span.muted", "Never run"),
  },
  { title: "Started", cell: (job) => moment(job.lastExecution?.startTime) },
  { title: "Duration", class: "number", cell: (job) => duration(job.lastExecution && elapsed(job.lastExecution)) },
  settings.mayOperate && {
    cell: (job) =>
      job.launchable &&
      h(
        "div.actions",
        button("Start", "play", () => start(job), { class: "small", "aria-label": `Start ${job.jobName}` }),
      ),
  },
];
