import { h } from "../core/dom.js";
import { duration, words } from "../core/format.js";

const PHASES = ["read", "process", "call", "write", "commit"];

export function breakdown(millisByPhase) {
  const millis = (phase) => millisByPhase[phase] ?? 0;
  const shown = PHASES.filter((phase) => phase !== "call" || phase in millisByPhase);
  const total = PHASES.reduce((sum, phase) => sum + millis(phase), 0);
  const slowest = PHASES.reduce((one, other) => (millis(other) > millis(one) ? other : one));
  const entry = (phase) =>
    h(
      "div",
      h("dt", h("i.swatch", { class: phase }), words(phase), phase === slowest && h("span.tag", "bottleneck")),
      h("dd", `${Math.round((millis(phase) / total) * 100)}%`, h("span.muted", duration(millis(phase)))),
    );
  const part = (phase) => h("span", { class: phase, style: `flex-grow: ${millis(phase) / total}` });
  return h("div.breakdown", h("div.stack", PHASES.filter(millis).map(part)), h("dl", shown.map(entry)));
}
