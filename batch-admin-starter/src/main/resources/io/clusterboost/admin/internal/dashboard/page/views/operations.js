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

const stop = ({ jobName, executionId }) =>
  ask({
    title: `Stop ${jobName} #${executionId}?`,
    text: "What is committed stays, and a restart goes on from there.",
    confirm: "Stop",
    danger: true,
    submit: () => post(`jobexecutions/${executionId}/stop`),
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
      await post(`jobexecutions/${executionId}/abandon`);
    },
  });

export const recover = ({ jobName, executionId }) =>
  ask({
    title: `Recover ${jobName} #${executionId}?`,
    text: "This marks it as failed, so that it can be restarted. Do it only if you know that its process is gone.",
    confirm: "Mark as failed",
    danger: true,
    submit: () => post(`jobexecutions/${executionId}/recover`),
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
