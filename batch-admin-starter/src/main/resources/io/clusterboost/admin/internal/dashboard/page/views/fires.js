// What schedules and tasks share: their state and their controls.
import { h } from "../core/dom.js";
import { post, serverNow } from "../core/http.js";
import { badge, button, twoLines } from "../parts/blocks.js";
import { actionButton, ask } from "../parts/dialog.js";

const OVERDUE_MILLIS = 10_000;

/** `obstacle` is what is known to keep it from firing. */
export function fireState({ paused, nextFire, lastFire }, obstacle) {
  if (paused) return badge("PAUSED");
  if (nextFire == null || serverNow() - nextFire < OVERDUE_MILLIS) return twoLines(badge("SCHEDULED"), obstacle);
  const waits = lastFire?.outcome === "RUNNING" && "Its last run has not ended";
  return twoLines(badge("OVERDUE"), obstacle || waits || "No leader has taken it up");
}

export const fireError = (text) => text && h("div.toned.bad.small", text);

/**
 * Pause or resume, and run now. `request` gives the path and the body for an action's name, and `reload` the schedule or
 * task as it is now, with the time of its latest run as `lastClaimed`.
 */
export function fireControls({ id, name, paused, allPaused, request, reload }) {
  const props = (key, label) => ({ key, class: "small", "aria-label": `${label}: ${name}` });

  async function pause() {
    await post(...request("pause"));
    return `${name} is paused`;
  }
  async function resume() {
    await post(...request("resume"));
    const now = await reload().catch(() => null);
    const isOver = now && now.nextFire == null && now.lastFire?.outcome !== "RUNNING";
    return isOver ? `${name} is resumed, but has no fire left: its time passed in the pause` : `${name} is resumed`;
  }
  async function run() {
    const [path, body] = request("run");
    await post(path, body, async () => ({ after: (await reload())?.lastClaimed ?? 0 }));
    return `${name} will run now`;
  }
  const question = {
    title: `Run ${name} now?`,
    text: "The leader runs it once more, as soon as it is not running. Its schedule does not shift.",
    confirm: "Run",
    submit: run,
  };
  const [label, toggle] = paused ? ["Resume", resume] : ["Pause", pause];
  return [
    !allPaused && actionButton(id, label, null, toggle, props("pause", label)),
    button("Run now", null, () => ask(question), props("run", "Run now")),
  ];
}
