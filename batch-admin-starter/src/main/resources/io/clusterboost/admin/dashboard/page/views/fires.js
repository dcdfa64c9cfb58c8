import { button } from "../parts/blocks.js";
import { act } from "../parts/dialog.js";

/** Pause or resume, and run now, for a schedule or a task. `send` gets the name of the action. */
export function fireControls(name, paused, allPaused, send) {
  const control = (label, iconName, action, done, key) =>
    button(label, iconName, () => act(() => send(action), `${name} ${done}`), {
      key,
      class: "small",
      "aria-label": `${label}: ${name}`,
    });
  return [
    !allPaused &&
      (paused
        ? control("Resume", "play", "resume", "is resumed", "pause")
        : control("Pause", "pause", "pause", "is paused", "pause")),
    control("Run now", "play", "run", "will run now", "run"),
  ];
}
