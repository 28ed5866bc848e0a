// A table that sorts by any column. A sort is { place, name, sign }, or null for the rows' own order.
import { element } from "../common.js";

const PLACEHOLDER = /^\s*(na|n\/a|#n\/a|nan|null|none|<na>|[-–—?.]*)\s*$/i;
const byText = new Intl.Collator("en", { numeric: true }).compare;
const isMissing = (value) => PLACEHOLDER.test(value ?? "");
const number = (value) => (typeof value === "string" ? Number(value.replace(",", ".").replace("−", "-")) : Number(value));

// A revised set may gain columns, so the sorted one is looked for by name if it has moved.
const placeOf = (columns, sort) => (columns[sort?.place] === sort?.name ? sort?.place : columns.indexOf(sort.name)) ?? -1;

// The rows' numbers in order. Missing values come last, and a column sorts as numbers if the rest are numbers.
export function order({ columns, rows }, sort) {
  const place = placeOf(columns, sort);
  if (place < 0) return [...rows.keys()];
  const values = rows.map((row) => row[place]);
  const missing = values.map(isMissing);
  const isNumeric = values.every((value, row) => missing[row] || !Number.isNaN(number(value)));
  const compare = isNumeric ? (a, b) => number(a) - number(b) : byText;
  return [...rows.keys()].sort((a, b) => (missing[a] || missing[b] ? missing[a] - missing[b] : sort.sign * compare(values[a], values[b])));
}

export function cell(value) {
  if (typeof value !== "number") return element("td", {}, String(value ?? ""));
  return element("td", { class: "number" }, Number.isInteger(value) ? value : value.toFixed(2));
}

// Choosing a header sorts down, then up, and then gives the rows' own order back.
export function header(columns, place, sort, sortBy) {
  const [name, sign] = [columns[place], placeOf(columns, sort) === place ? sort.sign : 0];
  const click = () => sortBy(sign > 0 ? null : { place, name, sign: sign ? 1 : -1 });
  const direction = sign !== 0 && (sign > 0 ? "ascending" : "descending");
  return element("th", { scope: "col", "aria-sort": direction }, element("button", { click, "data-key": `sort ${place}` }, name || "(no name)"));
}

export const table = (headers, rows) =>
  element("table", {}, element("thead", {}, element("tr", {}, ...headers)), element("tbody", {}, ...rows));
