// Changes how fast and how wide a running step goes.
import { h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { post, settings } from "../core/http.js";
import { button } from "../parts/blocks.js";
import { ask, field } from "../parts/dialog.js";

export function limitsControl(step, limits) {
  const set = [
    limits.rowsPerSecond && `${limits.rowsPerSecond.toLocaleString("en-US")} rows/s`,
    limits.maxPartitions && `${counted(limits.maxPartitions, "partition")} at once`,
    limits.maxCalls && `${counted(limits.maxCalls, "call")} in flight`,
    limits.callsPerSecond && `${limits.callsPerSecond.toLocaleString("en-US")} calls/s`,
  ].filter(Boolean);
  return [
    h("span.muted.small", set.length ? `Held to ${set.join(" and ")}` : "No limits"),
    settings.mayOperate && button("Change limits", "sliders", () => change(step, limits), { class: "small" }),
  ];
}

function change(step, limits) {
  const input = (name, min, grain, placeholder = "No limit") =>
    h("input", { name, type: "number", min, max: 2e9, step: grain, placeholder, value: limits[name] });
  ask({
    title: `Limits of ${step.stepName}`,
    text: "They hold for the whole cluster, and take effect while the step runs.",
    confirm: "Apply",
    fields: () => [
      h(
        "div.pair",
        field("Rows per second", input("rowsPerSecond", 0.01, "any")),
        field("Partitions at once", input("maxPartitions", 1, 1)),
      ),
      limits.maxCalls != null &&
        h(
          "div.pair",
          field("Calls per second", input("callsPerSecond", 0.01, "any", "As configured")),
          field("Calls in flight", input("maxCalls", 1, 1, "As configured")),
        ),
    ],
    async submit(form) {
      const number = (name) => (form.get(name) ? Number(form.get(name)) : null);
      await post(`steps/${step.stepExecutionId}/limits`, {
        rowsPerSecond: number("rowsPerSecond"),
        maxPartitions: number("maxPartitions"),
        maxCalls: number("maxCalls"),
        callsPerSecond: number("callsPerSecond"),
      });
      return "The limits are changed";
    },
  });
}
