// Shows the view that the address names, and keeps it fresh. A view has a title, loads its data, and describes it.
import { h, keepingFocus, render } from "./core/dom.js";
import { clock, roughly } from "./core/format.js";
import { dropReads, loadSettings, outage, settings, Unanswered } from "./core/http.js";
import { delay, poll } from "./core/poller.js";
import { currentRoute, restoreRoute } from "./core/route.js";
import { restoreTheme } from "./core/theme.js";
import { empty, notice } from "./parts/blocks.js";
import { sidebar } from "./parts/sidebar.js";
import { installTooltip } from "./parts/tooltip.js";
import * as audit from "./views/audit.js";
import * as execution from "./views/execution.js";
import * as executions from "./views/executions.js";
import * as inboxes from "./views/inboxes.js";
import * as jobs from "./views/jobs.js";
import * as nodes from "./views/nodes.js";
import * as routines from "./views/routines.js";
import * as schedules from "./views/schedules.js";

const SECTIONS = new Map(Object.entries({ jobs, executions, inboxes, nodes, routines, schedules, audit }));
const SLOW_MILLIS = 1000;
const OLD_MILLIS = 15_000;
const main = document.getElementById("view");
let lastGood;
let loading = 0;

async function show(isLatest) {
  const route = currentRoute();
  const place = location.hash;
  const view = route.section === "executions" && route.id ? execution : SECTIONS.get(route.section);
  let waiting = true;

  function draw(content, stale) {
    if (!isLatest()) return;
    document.title = [view?.title(route), settings.application?.name, "Cluster Boost"].filter(Boolean).join(" · ");
    main.classList.toggle("stale", stale);
    keepingFocus(() => render(main, content));
    arriveAt(`${route.section}/${route.id ?? ""}`);
  }
  const drawTrouble = (cause) => draw(lastGood?.place === place ? outdated(cause) : unavailable(cause), true);

  // A request can wait for a database that is gone for much longer than an operator should.
  async function watch() {
    for (await delay(SLOW_MILLIS); waiting && isLatest() && settings.api; await delay(SLOW_MILLIS)) {
      const cause = await outage(route.section);
      const isOld = lastGood?.place === place && Date.now() - lastGood.time > OLD_MILLIS;
      if (waiting && (cause || isOld)) drawTrouble(cause ?? "This node is slow to answer.");
    }
  }

  if (loading++) dropReads();
  watch();
  try {
    if (!settings.api) await loadSettings();
    render(document.getElementById("sidebar"), sidebar(route.section));
    if (!view) throw new Error("There is no such page.");
    const data = await view.load(route);
    if (!isLatest()) return false;
    const time = Date.now();
    lastGood = { place, time, content: view.describe(data, route) };
    draw([lastGood.content, h("p.age.muted.small", { key: "age" }, `As of ${clock(time)}`)], false);
    return true;
  } catch (failure) {
    if (!isLatest()) return false;
    drawTrouble((failure instanceof Unanswered && settings.api && (await outage(route.section))) || failure.message);
    return false;
  } finally {
    waiting = false;
    loading--;
  }
}

function outdated(cause) {
  const age = `${clock(lastGood.time)}, ${roughly(Date.now() - lastGood.time)} ago`;
  return [notice("warn", h("p", h("strong", cause), ` This is the state of ${age}. Trying again…`)), lastGood.content];
}

const unavailable = (cause) =>
  h("section.card", { role: "alert" }, empty("warning", "This page cannot be shown", cause));

/** A new page begins at its top, also for the keyboard; a new filter on the same page does not. */
function arriveAt(page) {
  if (main.dataset.page && main.dataset.page !== page) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  main.dataset.page = page;
}

restoreRoute();
restoreTheme();
installTooltip();
const showNow = poll(show);
addEventListener("hashchange", showNow);
addEventListener("refresh", showNow);
showNow();
