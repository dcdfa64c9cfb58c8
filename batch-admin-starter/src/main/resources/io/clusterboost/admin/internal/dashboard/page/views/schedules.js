import { h } from "../core/dom.js";
import { dateTime, nodeName } from "../core/format.js";
import { get, offers, post, remove, settings } from "../core/http.js";
import { link } from "../core/route.js";
import {
  badge,
  button,
  card,
  chips,
  empty,
  heading,
  moment,
  noMatch,
  notice,
  searchBox,
  twoLines,
} from "../parts/blocks.js";
import { actionButton, ask } from "../parts/dialog.js";
import { matching, table } from "../parts/table.js";
import { fireControls, fireError, fireState } from "./fires.js";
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
        ? actionButton("all", "Resume all", "play", resumeAll, { key: "all" })
        : button("Pause all", "pause", pauseAll, { key: "all" }),
      stored && button("New schedule", "plus", newSchedule, { class: "primary" }),
    ],
  ),
  paused &&
    notice("quiet", h("p", h("strong", "All schedules are paused."), " What falls due meanwhile is not caught up.")),
  h("div.filters", { key: "filters", role: "search" }, searchBox("Search schedules and tasks", "schedules", query)),
  stored && storedCard(stored, paused, query),
  tasksCard(tasks, paused, query.q),
];

/** A schedule that ends while it is in view stays there, so that it shows what became of it. */
const seenActive = new Set();

function storedCard(stored, allPaused, query) {
  stored.filter(isActive).forEach(({ id }) => seenActive.add(id));
  const ended = stored.filter((schedule) => !isActive(schedule));
  const found = matching(columns(allPaused), stored, query.q);
  const older = found.filter(({ id }) => !seenActive.has(id));
  const shown = [...found.filter(({ id }) => seenActive.has(id)), ...older.slice(0, query.ended ? undefined : ENDED_SHOWN)];
  return card(
    "Job schedules",
    shown.length < found.length &&
      h("a", { href: link("schedules", { ...query, ended: "all" }) }, `Show all ${ended.length} that have ended`),
    found.length
      ? table(
          columns(allPaused),
          shown,
          (schedule) => schedule.id,
          (schedule) => !isActive(schedule) && "faded",
        )
      : nothing(stored),
  );
}

const nothing = (stored) =>
  stored.length
    ? noMatch("schedule")
    : empty("schedules", "No job is scheduled", "A schedule is stored in the database, and survives restarts.");

const resumeAll = () => post("scheduler/resume").then(() => "The schedules are resumed");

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
    cell: ({ jobName, restartOf, description, jobParameters, lastFire, passedOver }) => [
      twoLines(h("span.strong", restartOf ? `Restart of ${jobName} #${restartOf}` : jobName), description),
      chips(jobParameters ?? {}),
      fireError(lastFire?.error),
      passedOver && h("div.toned.warn.small", `The fire of ${dateTime(passedOver)} was passed over`),
    ],
  },
  { title: "State", cell: state },
  { title: "Last fire", cell: (schedule) => moment(schedule.lastFire?.scheduledAt) },
  { title: "Outcome", cell: (schedule) => outcome(schedule.lastFire) },
  { title: "Next fire", cell: (schedule) => moment(schedule.nextFire) },
  settings.mayOperate && { cell: (schedule) => h("div.actions", controls(schedule, allPaused)) },
];

const state = (schedule) =>
  isActive(schedule)
    ? fireState(schedule, !schedule.launchable && "This node does not have the job")
    : badge(schedule.status);

function outcome(fire) {
  if (!fire) return h("span.muted", "–");
  const execution =
    fire.executionId && h("a", { href: link(`executions/${fire.executionId}`) }, `#${fire.executionId}`);
  return twoLines([badge(fire.outcome), " ", execution], `on ${nodeName(fire.node)}`);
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
  const { id, jobName: name, paused } = schedule;
  const reload = async () => (await get("schedules/details")).find((each) => each.id === id);
  const cancel = () =>
    ask({
      title: `Cancel this schedule of ${schedule.jobName}?`,
      text: `It fires ${schedule.description}. Once cancelled it never fires again; a running execution goes on.`,
      confirm: "Cancel schedule",
      danger: true,
      async submit() {
        const status = (await post(`${path}/cancel`)) ? "CANCELLED" : (await get(path))?.status;
        if (status === "CANCELLED") return `The schedule of ${name} is cancelled`;
        const ran = (await reload())?.lastFire?.executionId;
        throw new Error(ran ? `It has already run, as #${ran}, and has no fire left.` : "It has already ended.");
      },
    });
  return [
    fireControls({ id, name, paused, allPaused, reload, request: (action) => [`${path}/${action}`] }),
    button("Cancel", null, cancel, { class: "small" }),
  ];
}
