import { h } from "../core/dom.js";
import { clock, compact, count } from "../core/format.js";

const CLOSE_MILLIS = 1500;

/** Rows per second. Each of `rates` has `start`, `end` and `rowsPerSecond`. */
export function rateChart(measured, axis) {
  const rates = measured.map(smoothed);
  const peak = Math.max(...rates.map((rate) => rate.rowsPerSecond));
  const top = roundUp(peak);
  const y = (rate) => 100 - (rate.rowsPerSecond / top) * 100;
  const [first, last] = [rates[0], rates.at(-1)];
  // A stretch that is longer than most, such as a failover's, is drawn flat and not as a peak or a notch.
  const usual = rates.map(length).sort((one, other) => one - other)[rates.length >> 1];
  const inset = (rate) => Math.min(usual, length(rate)) / 2;
  const middles = rates.flatMap((rate) =>
    [rate.start + inset(rate), rate.end - inset(rate)].map((time) => `${axis.at(time)},${y(rate)}`),
  );
  const line = `${axis.at(first.start)},${y(first)} ${middles.join(" ")} ${axis.at(last.end)},${y(last)}`;
  const slice = (rate) =>
    h("span", {
      style: `left: ${axis.at(rate.start)}%; width: ${axis.at(rate.end) - axis.at(rate.start)}%`,
      "data-tip": `${count(rate.rowsPerSecond)} rows/s\n${clock(rate.end)}`,
    });
  return h(
    "div.chart.rate",
    { role: "img", "aria-label": `Rows per second over time, at most ${count(peak)}` },
    h(
      "div.scale",
      [top, top / 2, 0].map((value) => h("span", `${compact(value)}/s`)),
    ),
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

/** Rows count when their chunk commits, which between close samples would draw a saw. */
function smoothed(rate, index, all) {
  const near = all
    .slice(Math.max(0, index - 1), index + 2)
    .filter((other) => other === rate || length(other) < CLOSE_MILLIS);
  const rows = near.reduce((sum, other) => sum + other.rowsPerSecond * length(other), 0);
  return length(rate) < CLOSE_MILLIS
    ? { ...rate, rowsPerSecond: rows / near.reduce((sum, other) => sum + length(other), 0) }
    : rate;
}

const length = (rate) => rate.end - rate.start;

function roundUp(value) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 1.5, 2, 3, 4, 6, 8, 10].map((factor) => factor * magnitude).find((top) => top >= value);
}
