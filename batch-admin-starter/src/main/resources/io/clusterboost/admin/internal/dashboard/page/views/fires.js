import { button } from "../parts/blocks.js";
import { act, ask } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";

/** Pause or resume, and run now, for a schedule or a task. `send` gets the name of the action. */
export function fireControls(name, paused, allPaused, send) {
  const control = (key, label, onclick) =>
    button(label, null, onclick, { key, class: "small", "aria-label": `${label}: ${name}` });
  const run = () =>
    ask({
      title: `Run ${name} now?`,
      text: "The leader runs it once more, as soon as it is not running. Its schedule does not shift.",
      confirm: "Run",
      submit: () => send("run").then(() => toast(`${name} will run now`)),
    });
  return [
    !allPaused &&
      (paused
        ? control("pause", "Resume", () => act(() => send("resume"), `${name} is resumed`))
        : control("pause", "Pause", () => act(() => send("pause"), `${name} is paused`))),
    control("run", "Run now", run),
  ];
}
