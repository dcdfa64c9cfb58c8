// The table of an execution's steps, which leads to each.
import { h } from "../core/dom.js";
import { count, duration } from "../core/format.js";
import { link } from "../core/route.js";
import { badge, card, noMatch, pager, searchBox } from "../parts/blocks.js";
import { table } from "../parts/table.js";
import { elapsed } from "./facts.js";

/** `listed` are those of the page and the search in the address. */
export function stepsCard({ listed: { steps, stepCount }, stepCount: inAll, start, step: shown }, here, query) {
  const linkTo = (changes) => link(here, { ...query, ...changes, rejects: null, reject: null, span: null });
  const isShown = (step) => step.stepExecutionId === shown?.stepExecutionId;
  const number = (title, field) => ({ title, class: "number", cell: (step) => count(step[field]) });
  const name = (step) =>
    h(
      "a.strong",
      { href: linkTo({ step: step.stepExecutionId }), "aria-current": isShown(step) && "true" },
      step.stepName,
    );
  const columns = [
    { title: "Step", class: "wrap", cell: name },
    { title: "Status", cell: (step) => badge(step.batchStatus) },
    { title: "Duration", class: "number", cell: (step) => duration(elapsed(step)) },
    number("Read", "readCount"),
    number("Written", "writeCount"),
    number("Filtered", "filterCount"),
    number("Rejected", "skipCount"),
    number("Commits", "commitCount"),
    number("Rollbacks", "rollbackCount"),
  ];
  const rows = table(
    columns,
    steps,
    (step) => step.stepExecutionId,
    (step) => inAll > 1 && isShown(step) && "selected",
  );
  const end = start + steps.length;
  const pages =
    steps.length < stepCount &&
    pager(
      steps.length ? `${count(start + 1)}–${count(end)} of ${count(stepCount)}` : `${count(stepCount)} in all`,
      ["First steps", start > 0 && linkTo({ start: null, step: null })],
      ["Later steps", end < stepCount && linkTo({ start: end, step: null })],
    );
  const search = inAll > 1 && searchBox("Search steps", here, { ...query, start: null });
  return card("Steps", search, stepCount ? h("div.capped", rows) : noMatch("step"), pages);
}
