import { h } from "../core/dom.js";
import { get, offers, post, remove, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { badge, button, card, chips, empty, heading, moment, notice, table, twoLines } from "../parts/blocks.js";
import { act, ask } from "../parts/dialog.js";
import { fireControls } from "./fires.js";
import { newSchedule } from "./scheduling.js";
import { tasksCard } from "./tasks.js";

const ENDED_SHOWN = 5;

export const title = () => "Schedules";

export async function load() {
  const [stored, scheduler] = await Promise.all([
    offers("GET /schedules/details") && get("schedules/details"),
    get("tasks"),
  ]);
  return { stored, ...scheduler };
}

export const describe = ({ stored, tasks, paused }, { query }) => [
  heading(
    "Schedules",
    "Each fires once in the cluster, on the leader",
    settings.mayOperate && [
      paused
        ? button("Resume all", "play", () => act(() => post("scheduler/resume"), "The schedules are resumed"), {
            key: "all",
          })
        : button("Pause all", "pause", pauseAll, { key: "all" }),
      stored && button("New schedule", "plus", newSchedule, { class: "primary" }),
    ],
  ),
  paused &&
    notice("quiet", h("p", h("strong", "All schedules are paused."), " What falls due meanwhile is not caught up.")),
  stored && storedCard(stored, paused, query.ended),
  tasksCard(tasks, paused),
];

/** The active ones come first. */
function storedCard(stored, allPaused, withAllEnded) {
  const ended = stored.filter((schedule) => !isActive(schedule));
  const shown = [...stored.filter(isActive), ...ended.slice(0, withAllEnded ? undefined : ENDED_SHOWN)];
  return card(
    "Job schedules",
    shown.length < stored.length &&
      h("a", { href: link("schedules", { ended: "all" }) }, `Show all ${ended.length} that have ended`),
    stored.length
      ? table(
          columns(allPaused),
          shown,
          (schedule) => schedule.id,
          (schedule) => !isActive(schedule) && "faded",
        )
      : empty("schedules", "No job is scheduled", "A schedule is stored in the database, and survives restarts."),
  );
}

const pauseAll = () =>
  ask({
    title: "Pause all schedules and tasks?",
    text: "Nothing fires on any node until you resume, and what falls due meanwhile is not caught up. Running jobs go on.",
    confirm: "Pause all",
    danger: true,
    submit: () => post("scheduler/pause"),
  });

const isActive = (schedule) => schedule.status === "SCHEDULED";

const columns = (allPaused) => [
  {
    title: "Job",
    class: "wrap roomy",
    cell: ({ jobName, restartOf, description, jobParameters, lastFire }) => [
      twoLines(h("span.strong", restartOf ? `Restart of ${jobName} #${restartOf}` : jobName), description),
      chips(jobParameters ?? {}),
      lastFire?.error && h("div.toned.bad.small.clamped", { "data-tip": lastFire.error }, lastFire.error),
    ],
  },
  { title: "State", cell: (schedule) => badge(isActive(schedule) && schedule.paused ? "PAUSED" : schedule.status) },
  { title: "Last fire", cell: (schedule) => moment(schedule.lastFire?.scheduledAt) },
  { title: "Outcome", class: "nowrap", cell: (schedule) => outcome(schedule.lastFire) },
  { title: "Next fire", cell: (schedule) => moment(schedule.nextFire) },
  settings.mayOperate && { cell: (schedule) => h("div.actions", controls(schedule, allPaused)) },
];

function outcome(fire) {
  if (!fire) return h("span.muted", "–");
  const execution =
    fire.executionId && h("a", { href: link(`executions/${fire.executionId}`) }, `#${fire.executionId}`);
  return twoLines([badge(fire.outcome), " ", execution], `on ${fire.node}`);
}

function controls(schedule, allPaused) {
  const path = `schedules/${encodeURIComponent(schedule.id)}`;
  if (!isActive(schedule)) {
    const question = {
      title: `Remove this schedule of ${schedule.jobName}?`,
      text: "Its executions stay.",
      confirm: "Remove",
    };
    return button("Remove", null, () => ask({ ...question, danger: true, submit: () => remove(path) }), {
      class: "small",
    });
  }
  const cancel = () =>
    ask({
      title: `Cancel this schedule of ${schedule.jobName}?`,
      text: `It fires ${schedule.description}. Once cancelled it never fires again; a running execution goes on.`,
      confirm: "Cancel schedule",
      danger: true,
      submit: () => post(`${path}/cancel`),
    });
  return [
    fireControls(schedule.jobName, schedule.paused, allPaused, (action) => post(`${path}/${action}`)),
    button("Cancel", null, cancel, { class: "small" }),
  ];
}
