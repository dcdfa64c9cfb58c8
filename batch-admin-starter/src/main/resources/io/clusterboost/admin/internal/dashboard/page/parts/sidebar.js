import { h } from "../core/dom.js";
import { timeZone } from "../core/format.js";
import { address, offers, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { toggleTheme } from "../core/theme.js";
import { icon } from "./icons.js";

export function sidebar(current) {
  const entry = (section, label) =>
    h("a.entry", { href: link(section), "aria-current": section === current && "page" }, icon(section), label);
  return h(
    "div",
    h(
      "div.brand",
      h("img", { src: "logo.svg", alt: "", width: 32, height: 32 }),
      h("div", h("strong", "Cluster Boost"), h("div.muted.small", settings.application.name)),
    ),
    h(
      "nav",
      { "aria-label": "Views" },
      entry("jobs", "Jobs"),
      entry("executions", "Executions"),
      offers("GET /routines") && entry("routines", "Routines"),
      offers("GET /inboxes") && entry("inboxes", "Inboxes"),
      entry("nodes", "Nodes"),
      offers("GET /tasks") && entry("schedules", "Schedules"),
      offers("GET /audit") && entry("audit", "Audit"),
    ),
    h(
      "footer",
      h("a.entry", { href: address("openapi.json") }, icon("code"), "OpenAPI"),
      h("button.entry", { type: "button", onclick: toggleTheme }, icon("theme"), "Light or dark"),
      h("p.muted.small", `Times in ${timeZone()}`, !settings.mayOperate && " · read-only"),
    ),
  );
}
