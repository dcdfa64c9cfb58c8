// The one way to show a table. Where its columns do not fit, each row becomes a block of labelled values.
import { h, textOf } from "../core/dom.js";
import { noMatch } from "./blocks.js";

/** Each column has a `title` and a `cell` function, and may have a `class`. One without a title holds the buttons. */
export function table(columns, rows, keyOf, classOf = () => null) {
  const shown = columns.filter(Boolean);
  const head = (column) => h("th", { scope: "col", class: column.class }, column.title ?? h("span.unseen", "Actions"));
  const cell = (column, row) => h("td", { class: column.class, "data-label": column.title }, [column.cell(row)]);
  const line = (row, index) =>
    h(
      "tr",
      { key: keyOf(row, index), class: classOf(row) },
      shown.map((column) => cell(column, row)),
    );
  return h("div.scroll", h("table", h("thead", h("tr", shown.map(head))), h("tbody", rows.map(line))));
}

/** A table of the rows that match the search. `noun` is what a row stands for. */
export function searchedTable(noun, search, columns, rows, ...rest) {
  const found = matching(columns, rows, search);
  return found.length ? table(columns, found, ...rest) : noMatch(noun);
}

/** The rows in which these columns show each word of the search. */
export function matching(columns, rows, search = "") {
  const words = search.toLowerCase().split(/\s+/);
  const titled = columns.filter((column) => column?.title);
  return rows.filter((row) => {
    const text = titled.map((column) => textOf(column.cell(row)).toLowerCase()).join(" ");
    return words.every((word) => text.includes(word));
  });
}
