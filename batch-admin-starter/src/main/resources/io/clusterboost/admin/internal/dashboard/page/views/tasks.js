// The application's own @Scheduled methods and Quartz triggers.
import { h } from "../core/dom.js";
import { duration } from "../core/format.js";
import { post, settings } from "../core/http.js";
import { badge, card, empty, moment, table, twoLines } from "../parts/blocks.js";
import { fireControls } from "./fires.js";

export const tasksCard = (tasks, paused) =>
  card(
    "@Scheduled and Quartz tasks",
    null,
    tasks.length
      ? table(columns(paused), tasks, (task) => task.name)
      : empty(
          "schedules",
          "No tasks",
          "@Scheduled methods and Quartz triggers show here once they fire once per cluster.",
        ),
  );

const columns = (allPaused) => [
  { title: "Task", class: "wrap", cell: name },
  { title: "State", cell: (task) => badge(task.perNode ? "ON_EVERY_NODE" : task.paused ? "PAUSED" : "SCHEDULED") },
  { title: "Last fire", cell: (task) => moment(task.lastFire?.start) },
  { title: "Outcome", cell: (task) => outcome(task.lastFire) },
  { title: "Next fire", cell: (task) => moment(task.nextFire) },
  settings.mayOperate && { cell: (task) => !task.perNode && controls(task, allPaused) },
];

/** A task's name ends with its schedule in brackets. */
const parts = (task) => task.name.match(/^(.*?) \[(.*)]$/s)?.slice(1) ?? [task.name];

function name(task) {
  const [own, schedule] = parts(task);
  return twoLines(h("span.strong", own), schedule);
}

function outcome(fire) {
  if (!fire) return h("span.muted", "–");
  return twoLines(badge(fire.outcome), `${fire.end == null ? "" : duration(fire.end - fire.start)} on ${fire.node}`);
}

const controls = (task, allPaused) =>
  h(
    "div.actions",
    fireControls(parts(task)[0], task.paused, allPaused, (action) => post(`tasks/${action}`, { task: task.name })),
  );
