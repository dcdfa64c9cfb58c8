import { h } from "../core/dom.js";
import { clock, compact, count } from "../core/format.js";

/** Rows per second. Each of `rates` has `start`, `end` and `rowsPerSecond`. */
export function rateChart(rates, axis) {
  const peak = Math.max(...rates.map((rate) => rate.rowsPerSecond));
  const top = roundUp(peak);
  const y = (rate) => 100 - (rate.rowsPerSecond / top) * 100;
  const [first, last] = [rates[0], rates.at(-1)];
  const middles = rates.map((rate) => `${axis.at((rate.start + rate.end) / 2)},${y(rate)}`);
  const line = `${axis.at(first.start)},${y(first)} ${middles.join(" ")} ${axis.at(last.end)},${y(last)}`;
  const slice = (rate) =>
    h("span", {
      style: `left: ${axis.at(rate.start)}%; width: ${axis.at(rate.end) - axis.at(rate.start)}%`,
      "data-tip": `${count(rate.rowsPerSecond)} rows/s\n${clock(rate.end)}`,
    });
  return h(
    "div.chart.rate",
    { role: "img", "aria-label": `Rows per second over time, at most ${count(peak)}` },
    h("div.scale", [top, top / 2, 0].map((value) => h("span", `${compact(value)}/s`))),
    h(
      "div.plot",
      axis.grid(),
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("polygon", { points: `${axis.at(first.start)},100 ${line} ${axis.at(last.end)},100` }),
        h("polyline", { points: line }),
      ),
      h("div.slices", rates.map(slice)),
    ),
    axis.labels(),
  );
}

function roundUp(value) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 1.5, 2, 3, 4, 6, 8, 10].map((factor) => factor * magnitude).find((top) => top >= value);
}
