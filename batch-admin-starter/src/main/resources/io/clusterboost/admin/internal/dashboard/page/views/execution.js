import { h } from "../core/dom.js";
import { dateTime, duration, roughly } from "../core/format.js";
import { get, serverNow, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { badge, button, card, facts, heading, notice, trace } from "../parts/blocks.js";
import { elapsed, hasFailed, isRunning, stepOfInterest } from "./facts.js";
import { limitsControl } from "./limits.js";
import { operations, recover } from "./operations.js";
import { loadRejects, rejectsCard } from "./rejects.js";
import { charts, figures, notes, stages, timeSpent, totals } from "./step.js";
import { stepsCard } from "./steps.js";
import { withWatchedRates } from "./watch.js";

const LONG_SILENCE_MILLIS = 60_000;

export const title = ({ id }) => `Execution ${id}`;

export async function load({ id, query }) {
  if (!/^\d+$/.test(id)) throw new Error("An execution's id is a number.");
  const start = Math.max(0, parseInt(query.start) || 0);
  const [all, found] = await Promise.all([
    get(`executions/${id}`, { start: query.q ? 0 : start }),
    query.q && get(`executions/${id}`, { start, q: query.q }),
  ]);
  const detail = { ...all, listed: found || all, start };
  const isChosen = (each) => String(each.stepExecutionId) === query.step;
  const step = [...detail.listed.steps, ...all.steps].find(isChosen) ?? stepOfInterest(all.steps);
  if (!step) return detail;
  const progress = withWatchedRates(step, await get(`steps/${step.stepExecutionId}/progress`));
  const rejects = progress.rejects > 0 && (await loadRejects(step, progress.rejects, query));
  return { ...detail, step, progress, rejects };
}

export function describe(detail, { id, query }) {
  const { execution, stepCount, step, progress, rejects } = detail;
  const here = `executions/${id}`;
  const isLatest = detail.latestExecutionId === execution.executionId;
  const stepList = stepCount > 0 && stepsCard(detail, here, query);
  return [
    heading(
      [
        h("a", { href: link("executions", { job: execution.jobName }) }, execution.jobName),
        h("span.muted", `#${execution.executionId}`),
        badge(execution.batchStatus),
      ],
      [summary(execution), predecessor(detail.previousExecutionId)],
      operations(detail),
    ),
    !isLatest && successor(detail.latestExecutionId),
    failure(detail),
    oldFigures(detail),
    silence(detail),
    stepCount > 1 && stepList,
    step && [
      figures(step, progress),
      charts(progress, isRunning(step) && progress.limits && limitsControl(step, progress.limits), here, query),
      stages(progress),
    ],
    h(
      "div.columns",
      { key: "columns" },
      step && [timeSpent(progress), totals(progress), notes(progress)],
      parameters(detail),
    ),
    rejects && rejectsCard(rejects, here, query),
    stepCount === 1 && stepList,
  ];
}

const summary = (execution) =>
  [
    execution.startTime == null
      ? `Created ${dateTime(execution.createTime)}`
      : `Started ${dateTime(execution.startTime)}`,
    execution.endTime != null && `took ${duration(elapsed(execution))}`,
    `instance ${execution.jobInstanceId}`,
    !isRunning(execution) && execution.exitStatus !== execution.batchStatus && `exit status ${execution.exitStatus}`,
  ]
    .filter(Boolean)
    .join(" · ");

const predecessor = (id) => id != null && [" · ", h("a", { href: link(`executions/${id}`) }, `restart of #${id}`)];

/** A parallel step's manager saves its figures all the time, also while no row moves. */
const oldFigures = ({ step, progress }) =>
  progress?.spans.some((span) => span.ended === "SILENT") &&
  notice(
    "warn",
    h("strong", `These figures are ${roughly(serverNow() - progress.asOf)} old.`),
    settings.application.clustered
      ? ` The manager of ${step.stepName}, ${progress.managers.at(-1) ?? "the node that runs the job"}, has saved none since.`
      : " The node that runs the job has saved none since.",
  );

const successor = (id) =>
  notice(
    "info",
    h("p", "This instance went on in ", h("a.strong", { href: link(`executions/${id}`) }, `execution #${id}`), "."),
  );

/** A step may have failed in a job that went on to complete. */
function failure({ execution, step, trace: jobTrace }) {
  const cause = [step, { ...execution, trace: jobTrace }].find((each) => each?.reason && hasFailed(each));
  if (!cause) return null;
  const title = cause === step ? `Step ${step.stepName} failed` : "The job failed";
  const hasFrames = cause.trace?.includes("\n");
  return notice("bad", h("strong", title), h("p", cause.reason), hasFrames && trace(cause.trace));
}

/** Without a cluster nobody notices that a job's process has died. */
function silence({ execution, steps, stepCount, step, progress }) {
  if (settings.application.clustered || !isRunning(execution)) return null;
  const anotherMayRun = steps.some(isRunning) || steps.length < stepCount;
  if (anotherMayRun && !(step && isRunning(step))) return null;
  const quiet =
    serverNow() - Math.max(execution.createTime, progress?.asOf ?? 0, ...steps.map((each) => each.endTime ?? 0));
  return (
    quiet > LONG_SILENCE_MILLIS &&
    notice(
      "quiet",
      h(
        "p.inline",
        `This execution has saved nothing for ${roughly(quiet)}. It may be in one long operation, or its process may be gone.`,
        settings.mayOperate && button("Recover", null, () => recover(execution), { class: "small" }),
      ),
    )
  );
}

function parameters({ execution, identifyingParameters }) {
  const entries = Object.entries(execution.jobParameters ?? {}).map(([name, value]) => [
    name,
    h("span.inline", h("code", value), identifyingParameters.includes(name) && h("span.tag", "identifying")),
  ]);
  return card("Parameters", null, h("div.padded", entries.length ? facts(entries) : h("p.muted", "None")));
}
