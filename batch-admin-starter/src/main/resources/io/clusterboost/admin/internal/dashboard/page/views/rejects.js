import { h } from "../core/dom.js";
import { count, words } from "../core/format.js";
import { address, get } from "../core/http.js";
import { card, chips, notice, pager } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";
import { table } from "../parts/table.js";

const PAGE_SIZE = 10;
const MOST_LISTED = 1000;

let kept = {};

/** Asks again only for another page, or when there are more rejects. A failure here spoils only this card. */
export async function loadRejects(step, total, page) {
  const path = `steps/${step.stepExecutionId}`;
  const key = `${path} ${total} ${page}`;
  const pages = Math.ceil(Math.min(total, MOST_LISTED) / PAGE_SIZE);
  const offset = Math.min(Math.max(0, parseInt(page) - 1 || 0), pages - 1) * PAGE_SIZE;
  try {
    if (kept.key !== key) kept = { key, rows: await get(`${path}/rejects`, { start: offset, count: PAGE_SIZE }) };
    return { path, total, offset, rows: kept.rows };
  } catch (failure) {
    return { failure };
  }
}

export function rejectsCard({ path, total, offset, rows, failure }, linkToPage) {
  if (failure) return card("Rejected rows", null, h("div.padded", notice("warn", failure.message)));
  const page = offset / PAGE_SIZE + 1;
  const last = offset + rows.length;
  const summary = rows.length
    ? `${count(offset + 1)}–${count(last)} of ${count(Math.max(total, last))}`
    : "They are no longer kept.";
  return card(
    "Rejected rows",
    h("a.button.small", { href: address(`${path}/rejects.csv`), download: true }, icon("download"), "Download CSV"),
    table(COLUMNS, rows, (row, index) => offset + index),
    pager(
      last === MOST_LISTED && total > last ? `${summary}. The download has all.` : summary,
      ["Previous", page > 1 && linkToPage(page - 1)],
      ["Next", rows.length > 0 && last < Math.min(total, MOST_LISTED) && linkToPage(page + 1)],
    ),
  );
}

const COLUMNS = [
  { title: "Stage", cell: (reject) => h("span.tag", words(reject.stage)) },
  { title: "Place", class: "wrap", cell: (reject) => reject.place },
  { title: "Reason", class: "wrap", cell: (reject) => reject.reason },
  {
    title: "Row",
    class: "wider",
    cell: (reject) => chips(reject.row),
  },
];
