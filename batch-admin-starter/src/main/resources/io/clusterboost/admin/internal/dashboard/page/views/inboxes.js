// What has come to each inbox, and what became of it.
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { get, post, settings } from "../core/http.js";
import { link } from "../core/route.js";
import { badge, card, empty, heading, moment, noMatch, notice, pager, searchBox, twoLines } from "../parts/blocks.js";
import { actionButton } from "../parts/dialog.js";
import { table } from "../parts/table.js";

const PAGE_SIZE = 25;

export const title = () => "Inboxes";

export async function load({ query }) {
  const withFiles = async (inbox) => {
    const start = query.inbox === inbox.name ? Math.max(0, parseInt(query.start) || 0) : 0;
    const files = await get(pathOf(inbox), { q: query.q, start, count: PAGE_SIZE + 1 });
    return { inbox, start, files: files.slice(0, PAGE_SIZE), more: files.length > PAGE_SIZE };
  };
  return Promise.all((await get("inboxes")).map(withFiles));
}

export const describe = (pages, { query: { q } }) => [
  heading("Inboxes", "A job runs once for each content that comes"),
  h("div.filters", { key: "filters" }, searchBox("Search by file name or state", "inboxes", { q })),
  pages.map((page) => inboxCard(page, q)),
];

const pathOf = (inbox) => `inboxes/${encodeURIComponent(inbox.name)}/files`;

function inboxCard({ inbox, start, files, more }, q) {
  const from = (start) => link("inboxes", { q, inbox: inbox.name, start });
  const nothing = q ? noMatch("file") : empty("inboxes", "No file has come yet", `Put one into ${inbox.location}.`);
  return card(
    inbox.name,
    h("span.muted", `${inbox.location} → ${inbox.jobName}`),
    inbox.problem && h("div.padded", notice("bad", inbox.problem)),
    files.length ? table(columnsOf(inbox), files, (file) => file.id) : nothing,
    (start > 0 || more) &&
      pager(
        `${count(start + 1)}–${count(start + files.length)}`,
        ["Newer", start > 0 && from(Math.max(0, start - PAGE_SIZE))],
        ["Older", more && from(start + PAGE_SIZE)],
      ),
  );
}

const columnsOf = (inbox) => [
  { title: "File", class: "wrap", cell: (file) => twoLines(h("span.strong", file.name), file.location) },
  { title: "Bytes", class: "number", cell: (file) => count(file.size) },
  { title: "Came", cell: (file) => moment(file.arrivalTime) },
  { title: "State", class: "wrap", cell: (file) => twoLines(badge(file.state), file.note) },
  {
    title: "Execution",
    cell: ({ executionId: id }) => id != null && h("a", { href: link(`executions/${id}`) }, `#${id}`),
  },
  settings.mayOperate && { cell: (file) => file.state === "FAILED" && retry(inbox, file) },
];

const retry = (inbox, { id, name }) =>
  actionButton(id, "Retry", "restart", () => post(`${pathOf(inbox)}/${encodeURIComponent(id)}/retry`), {
    class: "small",
    "aria-label": `Retry ${name}`,
  });
