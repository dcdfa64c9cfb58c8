// Starting, stopping, restarting and abandoning, each after a question.
import { post, settings } from "../core/http.js";
import { go } from "../core/route.js";
import { button } from "../parts/blocks.js";
import { ask } from "../parts/dialog.js";
import { parameterEditor } from "./parameters.js";
import { repeatGuard } from "./repeats.js";

export function start({ jobName, requiredParameters, optionalParameters }) {
  const parameters = parameterEditor([...requiredParameters, ...optionalParameters]);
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
export function operations(execution, isLatest) {
  const status = execution.batchStatus;
  const resumable = isLatest && ["FAILED", "STOPPED"].includes(status);
  return (
    settings.mayOperate && [
      ["STARTING", "STARTED"].includes(status) && button("Stop", "stop", () => stop(execution)),
      (resumable || status === "UNKNOWN") && button("Abandon", "abandon", () => abandon(execution)),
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
    submit: () => post(`jobexecutions/${executionId}/abandon`),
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
  const parameters = parameterEditor(Object.keys(jobParameters ?? {}));
  const changes = (form) => ({
    ...Object.fromEntries(parameters.removed(form).map((name) => [name, null])),
    ...parameters.read(form),
  });
  ask({
    title: `Restart ${jobName} #${executionId}`,
    text: "It goes on from its checkpoints. A parameter keeps its old value unless you give a new one or remove it.",
    confirm: "Restart",
    fields: parameters.describe,
    submit: async (form) => follow(await post(`jobexecutions/${executionId}/restart`, changes(form))),
  });
}
