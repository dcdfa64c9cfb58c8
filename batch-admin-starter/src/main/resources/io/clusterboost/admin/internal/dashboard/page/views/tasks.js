// The application's own @Scheduled methods and Quartz triggers.
import { h } from "../core/dom.js";
import { duration, nodeName } from "../core/format.js";
import { get, settings } from "../core/http.js";
import { badge, card, empty, moment, twoLines } from "../parts/blocks.js";
import { searchedTable } from "../parts/table.js";
import { fireControls, fireError, fireState } from "./fires.js";

export const tasksCard = (tasks, paused, search) =>
  card(
    "@Scheduled and Quartz tasks",
    null,
    tasks.length
      ? searchedTable("task", search, columns(paused), tasks, (task) => task.name)
      : empty(
          "schedules",
          "No tasks",
          "@Scheduled methods and Quartz triggers show here once they fire once per cluster.",
        ),
  );

const columns = (allPaused) => [
  { title: "Task", class: "wrap roomy", cell: name },
  { title: "State", cell: (task) => (task.perNode ? badge("ON_EVERY_NODE") : fireState(task)) },
  { title: "Last fire", cell: (task) => moment(task.lastFire?.start) },
  { title: "Outcome", cell: (task) => outcome(task.lastFire) },
  { title: "Next fire", cell: (task) => moment(task.nextFire) },
  settings.mayOperate && { cell: (task) => !task.perNode && controls(task, allPaused) },
];

/** A task's name ends with its schedule in brackets. */
const parts = (task) => task.name.match(/^(.*?) \[(.*)]$/s)?.slice(1) ?? [task.name];

function name(task) {
  const [own, schedule] = parts(task);
  return [twoLines(h("span.strong", own), schedule), fireError(error(task.lastFire))];
}

const error = (fire) => fire?.outcome === "FAILED" && (fire.error ?? `The log of ${nodeName(fire.node)} has its error.`);

function outcome(fire) {
  if (!fire) return h("span.muted", "–");
  return twoLines(badge(fire.outcome), `${fire.end == null ? "" : duration(fire.end - fire.start)} on ${nodeName(fire.node)}`);
}

function controls(task, allPaused) {
  async function reload() {
    const now = (await get("tasks")).tasks.find((each) => each.name === task.name);
    return now && { ...now, lastClaimed: now.lastFire?.scheduledAt };
  }
  const request = (action) => [`tasks/${action}`, { task: task.name }];
  return h(
    "div.actions",
    fireControls({ id: task.name, name: parts(task)[0], paused: task.paused, allPaused, request, reload }),
  );
}
