const NONE = "–";
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const two = (number) => String(number).padStart(2, "0");

export const count = (number) => (number == null ? NONE : whole.format(number));

export const compact = (number) => (number == null ? NONE : short.format(number));

export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Rounds down, so that only what is finished shows 100%. */
export const percent = (fraction) => (fraction == null ? NONE : `${Math.floor(fraction * 100 + 1e-9)}%`);

export const bytes = (number) =>
  number < 2 ** 30 ? `${count(number / 2 ** 20)} MB` : `${(number / 2 ** 30).toFixed(1)} GB`;

export function duration(millis) {
  if (millis == null) return NONE;
  if (millis < 1000) return `${Math.max(0, Math.round(millis))} ms`;
  if (millis < 9950) return `${(millis / 1000).toFixed(1)} s`;
  return roughly(millis);
}

/** To the second, in at most two units. */
export function roughly(millis) {
  if (millis == null) return NONE;
  const seconds = Math.max(0, Math.round(millis / 1000));
  const pair = (size, unit, partSize, partUnit) => {
    const part = Math.floor((seconds % size) / partSize);
    return `${Math.floor(seconds / size)} ${unit}${part ? ` ${part} ${partUnit}` : ""}`;
  };
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return pair(60, "min", 1, "s");
  return seconds < 86400 ? pair(3600, "h", 60, "min") : pair(86400, "d", 3600, "h");
}

export function relative(time, now) {
  const distance = Math.abs(now - time);
  if (distance < 1000) return "now";
  const text = roughly(distance < 60_000 ? distance : distance - (distance % 60_000));
  return time < now ? `${text} ago` : `in ${text}`;
}

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** In the browser's time zone. */
export function clock(time) {
  const date = new Date(time);
  return `${two(date.getHours())}:${two(date.getMinutes())}:${two(date.getSeconds())}`;
}

export function dateTime(time) {
  if (time == null) return NONE;
  const date = new Date(time);
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())} ${clock(time)}`;
}

/** CUT_SHORT becomes "Cut short". */
export const words = (constant) => constant[0].toUpperCase() + constant.slice(1).toLowerCase().replaceAll("_", " ");

/** To a node's default name, host:process, the election adds a random part that no other view has. */
export const nodeName = (name) => name.replace(/(:\d+):[0-9a-f]{4}$/, "$1");
