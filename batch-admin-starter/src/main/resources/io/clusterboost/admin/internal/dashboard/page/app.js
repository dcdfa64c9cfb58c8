// Shows the view that the address names, and keeps it fresh. A view has a title, loads its data, and describes it.
import { h, render } from "./core/dom.js";
import { clock } from "./core/format.js";
import { loadSettings, settings } from "./core/http.js";
import { poll } from "./core/poller.js";
import { currentRoute } from "./core/route.js";
import { restoreTheme } from "./core/theme.js";
import { empty, notice } from "./parts/blocks.js";
import { sidebar } from "./parts/sidebar.js";
import { installTooltip } from "./parts/tooltip.js";
import * as audit from "./views/audit.js";
import * as execution from "./views/execution.js";
import * as executions from "./views/executions.js";
import * as jobs from "./views/jobs.js";
import * as nodes from "./views/nodes.js";
import * as schedules from "./views/schedules.js";

const SECTIONS = new Map(Object.entries({ jobs, executions, nodes, schedules, audit }));
const main = document.getElementById("view");
let lastGood;

async function show(isLatest) {
  const route = currentRoute();
  const place = location.hash;
  const view = route.section === "executions" && route.id ? execution : SECTIONS.get(route.section);
  let content;
  try {
    if (!settings.api) await loadSettings();
    render(document.getElementById("sidebar"), sidebar(route.section));
    if (!view) throw new Error("There is no such page.");
    const data = await view.load(route);
    if (!isLatest()) return;
    content = view.describe(data, route);
    lastGood = { place, content, time: Date.now() };
  } catch (failure) {
    if (!isLatest()) return;
    content = lastGood?.place === place ? outdated(failure) : unavailable(failure);
  }
  document.title = [view?.title(route), settings.application?.name, "Cluster Boost"].filter(Boolean).join(" · ");
  render(main, content);
  arriveAt(`${route.section}/${route.id ?? ""}`);
}

const outdated = (failure) => [
  notice("warn", h("p", h("strong", failure.message), ` This is the state of ${clock(lastGood.time)}. Trying again…`)),
  lastGood.content,
];

const unavailable = (failure) =>
  h("section.card", { role: "alert" }, empty("warning", "This page cannot be shown", failure.message));

/** A new page begins at its top, also for the keyboard; a new filter on the same page does not. */
function arriveAt(page) {
  if (main.dataset.page && main.dataset.page !== page) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  main.dataset.page = page;
}

restoreTheme();
installTooltip();
const showNow = poll(show);
addEventListener("hashchange", showNow);
addEventListener("refresh", showNow);
showNow();
