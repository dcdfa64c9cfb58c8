// The pieces that every view is built from.
import { h } from "../core/dom.js";
import { dateTime, percent, relative, words } from "../core/format.js";
import { serverNow } from "../core/http.js";
import { link } from "../core/route.js";
import { icon } from "./icons.js";

const TONES = {
  good: ["COMPLETED", "LOADED", "SUCCEEDED", "UP"],
  bad: ["FAILED", "NODE_LEFT", "CUT_SHORT", "UNKNOWN", "LOST"],
  warn: ["STOPPING", "STOPPED", "PAUSED", "VETOED", "SILENT", "OVERDUE", "MISSED"],
  busy: ["STARTING", "STARTED", "RUNNING", "RESUMING"],
  info: ["SCHEDULED"],
};

const LABELS = { STARTED: "Running", VETOED: "Passed over" };

export function badge(status) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(status));
  return h("span.badge", { class: tone }, LABELS[status] ?? words(status));
}

export const heading = (title, subtitle, ...actions) =>
  h("header.heading", h("div", h("h1", title), subtitle && h("p", subtitle)), h("div.actions", actions));

export const card = (title, aside, ...content) =>
  h("section.card", { key: title, "aria-label": title }, h("header", h("h2", title), h("div.actions", aside)), content);

export const tile = (label, value, note) =>
  h("div.tile", { key: label }, h("dt", label), h("dd", value), h("dd.note", note));

export const empty = (iconName, title, hint) => h("div.empty", icon(iconName), h("h3", title), h("p", hint));

export const notice = (tone, ...content) =>
  h(
    "div.notice",
    { key: `notice ${tone}`, class: tone, role: ["bad", "warn"].includes(tone) && "alert" },
    icon(tone === "info" ? "info" : "warning"),
    h("div", content),
  );

export const button = (label, iconName, onclick, props = {}) =>
  h("button.button", { type: "button", key: label, onclick, ...props }, iconName && icon(iconName), label);

/** A bar from 0 to 1. With no fraction it shows that work of unknown size goes on. */
export const meter = (label, fraction, tone) =>
  h(
    "div.meter",
    {
      class: [tone, fraction == null && "unknown"].filter(Boolean).join(" "),
      role: "progressbar",
      "aria-label": label,
      "aria-valuenow": fraction == null ? null : parseInt(percent(fraction)),
    },
    h("div", { style: fraction == null ? null : `width: ${Math.min(1, fraction) * 100}%` }),
  );

export const twoLines = (first, second) => [h("div", first), second && h("div.muted.small", second)];

export const moment = (time) =>
  time == null ? h("span.muted", "–") : h("div.nowrap", twoLines(relative(time, serverNow()), dateTime(time)));

export const facts = (entries) =>
  h(
    "dl.facts",
    entries.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );

export const chips = (values) =>
  h(
    "div.inline",
    Object.entries(values).map(([name, value]) => h("code.chip", h("span.muted", `${name}=`), String(value))),
  );

/** Puts what is typed into the address under `name`, without a step in the history for each key. */
export function searchBox(label, path, query, name = "q") {
  const oninput = (event) => location.replace(link(path, { ...query, [name]: event.target.value }));
  const input = { type: "search", placeholder: label, "aria-label": label, maxlength: 100, value: query[name], oninput };
  return h("div.search", icon("search"), h("input", input));
}

export const noMatch = (noun) => empty("search", `No ${noun} matches`, "Try fewer or shorter words.");

export const trace = (text) => h("details.trace", h("summary", "Stack trace"), h("pre", { tabindex: 0 }, text));

/** Links to the pages before and after; one without an address is shown as unavailable. */
export function pager(summary, ...links) {
  const step = ([label, href]) =>
    h("a.button.small", { key: label, href, role: "link", "aria-disabled": !href && "true" }, label);
  return h("footer.pager", h("span.muted", summary), h("div.actions", links.map(step)));
}
