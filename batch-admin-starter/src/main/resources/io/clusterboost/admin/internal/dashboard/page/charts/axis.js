import { h } from "../core/dom.js";
import { clock, dateTime } from "../core/format.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MOST_TICKS = 8;
const STEPS = [
  ...[10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].map((n) => n * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
];

/** A stretch of time laid over a chart's width. Charts that share one line up. */
export function timeAxis(start, end) {
  const length = Math.max(end - start, 50);
  const step = STEPS.find((each) => length / each <= MOST_TICKS) ?? Math.ceil(length / MOST_TICKS / DAY) * DAY;
  const zone = new Date(start).getTimezoneOffset() * MINUTE;
  const ticks = [];
  for (let time = Math.ceil((start - zone) / step) * step + zone; time <= start + length * 0.98; time += step)
    ticks.push(time);

  /** In percent of the width. */
  const at = (time) => Math.min(100, Math.max(0, ((time - start) / length) * 100));
  const label = (time) => {
    if (step < SECOND) return `${clock(time)}.${String(time % SECOND).padStart(3, "0")}`;
    if (step < MINUTE) return clock(time);
    return length < DAY ? clock(time).slice(0, 5) : dateTime(time).slice(5, 16);
  };
  const marks = (text) => ticks.map((time) => h("span", { style: `left: ${at(time)}%` }, text(time)));
  return {
    at,
    grid: () =>
      h(
        "div.grid",
        marks(() => null),
      ),
    labels: () => h("div.ticks", marks(label)),
  };
}
