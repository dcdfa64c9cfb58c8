// Starting, stopping, restarting and abandoning, each after a question.
import { get, post, settings } from "../core/http.js";
import { go } from "../core/route.js";
import { button } from "../parts/blocks.js";
import { ask } from "../parts/dialog.js";
import { isRunning } from "./facts.js";
import { copiedRows, editorFor, parameterEditor } from "./parameters.js";
import { repeatGuard } from "./repeats.js";

export const start = (job) => startWith(job.jobName, editorFor(job));

function startWith(jobName, parameters) {
  const repeats = repeatGuard(jobName);
  ask({
    title: `Start ${jobName}`,
    text: "This makes a new instance of the job.",
    confirm: "Start",
    fields: (draw) => [parameters.describe(draw), repeats.describe()],
    async submit(form) {
      await repeats.check(parameters.read(form), form);
      follow(await post(`jobs/${encodeURIComponent(jobName)}/start`, parameters.read(form)));
    },
  });
}

/** The buttons that the execution's state allows. Only an instance's latest execution can go on. */
export function operations({ execution, latestExecutionId, parameterTypes }) {
  const isLatest = latestExecutionId === execution.executionId;
  const runAgain = () =>
    startWith(execution.jobName, parameterEditor(copiedRows(execution.jobParameters ?? {}, parameterTypes)));
  const status = execution.batchStatus;
  const resumable = isLatest && ["FAILED", "STOPPED"].includes(status);
  return (
    settings.mayOperate && [
      ["STARTING", "STARTED"].includes(status) && button("Stop", "stop", () => stop(execution)),
      (resumable || status === "UNKNOWN") && button("Abandon", "abandon", () => abandon(execution)),
      !isRunning(execution) && button("Run again", "play", runAgain),
      resumable && button("Restart", "restart", () => restart(execution), { class: "primary" }),
    ]
  );
}

const follow = (execution) => go(`executions/${execution.executionId}`);

/** The server refuses what is already so, be it by this page's own try whose reply was lost, or by someone else. */
async function bring(executionId, action, ...wanted) {
  try {
    await post(`jobexecutions/${executionId}/${action}`);
  } catch (failure) {
    if (![400, 409].includes(failure.status)) throw failure;
    const status = (await get(`executions/${executionId}`)).execution.batchStatus;
    if (!wanted.includes(status)) throw failure;
    return `#${executionId} is ${status.toLowerCase()}`;
  }
}

const stop = ({ jobName, executionId }) =>
  ask({
    title: `Stop ${jobName} #${executionId}?`,
    text: "What is committed stays, and a restart goes on from there.",
    confirm: "Stop",
    danger: true,
    submit: () => bring(executionId, "stop", "STOPPING", "STOPPED"),
  });

const abandon = ({ jobName, executionId }) =>
  ask({
    title: `Abandon ${jobName} #${executionId}?`,
    text: "It can then never be restarted. What it has written stays.",
    confirm: "Abandon",
    danger: true,
    async submit() {
      const { latestExecutionId: latest } = await get(`executions/${executionId}`);
      if (latest !== executionId) throw new Error(`It has been restarted meanwhile, as #${latest}.`);
      return bring(executionId, "abandon", "ABANDONED");
    },
  });

export const recover = ({ jobName, executionId }) =>
  ask({
    title: `Recover ${jobName} #${executionId}?`,
    text: "This marks it as failed, so that it can be restarted. Do it only if you know that its process is gone.",
    confirm: "Mark as failed",
    danger: true,
    submit: () => bring(executionId, "recover", "FAILED"),
  });

function restart({ jobName, executionId, jobParameters }) {
  const parameters = parameterEditor(Object.entries(jobParameters ?? {}).map(([name, value]) => ({ name, value })));
  const changes = (form) => ({
    ...Object.fromEntries(parameters.removed(form).map((name) => [name, null])),
    ...parameters.read(form),
  });
  ask({
    title: `Restart ${jobName} #${executionId}`,
    text: "It goes on from its checkpoints. You can correct its parameters; a masked one keeps its value.",
    confirm: "Restart",
    fields: parameters.describe,
    submit: async (form) => follow(await post(`jobexecutions/${executionId}/restart`, changes(form))),
  });
}
