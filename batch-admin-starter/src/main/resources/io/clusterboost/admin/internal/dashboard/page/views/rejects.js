import { h } from "../core/dom.js";
import { count, words } from "../core/format.js";
import { address, get } from "../core/http.js";
import { link } from "../core/route.js";
import { card, chips, noMatch, notice, pager, searchBox } from "../parts/blocks.js";
import { icon } from "../parts/icons.js";
import { table } from "../parts/table.js";

const PAGE_SIZE = 10;
const MOST_LISTED = 1000;
const MOST_SEARCHED = 100_000;

let kept = {};

/**
 * The page that the address names in `rejects`, of those that have the words in `reject`. Asks again only for another
 * page, or when there are more rejects. A failure here spoils only this card.
 */
export async function loadRejects(step, total, { rejects: page, reject: q }) {
  const path = `steps/${step.stepExecutionId}`;
  const key = JSON.stringify([path, total, page, q]);
  const pages = Math.ceil(Math.min(total, MOST_LISTED) / PAGE_SIZE);
  const offset = Math.min(Math.max(0, parseInt(page) - 1 || 0), pages - 1) * PAGE_SIZE;
  // One row more tells whether a search has another page.
  const wanted = { q, start: offset, count: Math.min(PAGE_SIZE + 1, MOST_LISTED - offset) };
  try {
    if (kept.key !== key) kept = { key, rows: await get(`${path}/rejects`, wanted) };
    return { path, total, offset, rows: kept.rows.slice(0, PAGE_SIZE), more: kept.rows.length > PAGE_SIZE };
  } catch (failure) {
    return { failure };
  }
}

export function rejectsCard(rejects, here, query) {
  const { path, offset, rows, more, failure } = rejects;
  if (failure) return card("Rejected rows", null, h("div.padded", notice("warn", failure.message)));
  const page = offset / PAGE_SIZE + 1;
  const toPage = (number) => link(here, { ...query, rejects: number });
  return card(
    "Rejected rows",
    [
      searchBox("Search rejected rows", here, { ...query, rejects: null }, "reject"),
      h("a.button.small", { href: address(`${path}/rejects.csv`), download: true }, icon("download"), "Download CSV"),
    ],
    rows.length || !query.reject ? table(COLUMNS, rows, (row, index) => offset + index) : noMatch("rejected row"),
    pager(
      summary(rejects, query.reject),
      ["Previous", page > 1 && toPage(page - 1)],
      ["Next", more && toPage(page + 1)],
    ),
  );
}

function summary({ total, offset, rows }, search) {
  const last = offset + rows.length;
  const range = `${count(offset + 1)}–${count(last)}`;
  const rest = (last === MOST_LISTED && total > last) || (search && total > MOST_SEARCHED) ? ". The download has all." : "";
  if (!search) return rows.length ? `${range} of ${count(Math.max(total, last))}${rest}` : "They are no longer kept.";
  const searched = total > MOST_SEARCHED ? `the first ${count(MOST_SEARCHED)}` : count(total);
  return `${rows.length ? `Matches ${range}` : "No match"} among ${searched}${rest}`;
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
