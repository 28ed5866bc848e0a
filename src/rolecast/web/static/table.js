// A table that sorts by any column.
import { element } from "./common.js";

const MAX_SHOWN = 500;
const byText = new Intl.Collator("en", { numeric: true }).compare;
const empty = (value) => value === null || value === "";
const number = (value) => (typeof value === "string" ? Number(value.replace(",", ".")) : Number(value));

function cell(value) {
  if (typeof value !== "number") return element("td", {}, String(value ?? ""));
  return element("td", { class: "number" }, Number.isInteger(value) ? value : value.toFixed(2));
}

export function sortable({ columns, rows }) {
  const body = element("tbody", {});
  const fill = (sorted) => body.replaceChildren(...sorted.slice(0, MAX_SHOWN).map((row) => element("tr", {}, ...row.map(cell))));

  function sort(place) {
    const sign = headers[place].ariaSort === "descending" ? 1 : -1;
    for (const header of headers) header.ariaSort = null;
    headers[place].ariaSort = sign > 0 ? "ascending" : "descending";
    const numeric = rows.every((row) => !Number.isNaN(number(row[place])));
    const compare = numeric ? (a, b) => number(a) - number(b) : byText;
    fill([...rows].sort((a, b) => empty(a[place]) - empty(b[place]) || sign * compare(a[place], b[place])));
  }

  const headers = columns.map((name, place) =>
    element("th", { scope: "col" }, element("button", { click: () => sort(place) }, name || "(no name)")),
  );
  fill(rows);
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headers)), body);
  if (rows.length > MAX_SHOWN) table.createCaption().append(`The first ${MAX_SHOWN} of ${rows.length} rows; a download has them all.`);
  return table;
}
