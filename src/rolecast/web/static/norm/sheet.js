// The result's table, in which cells are edited and items are kept, redrawn or removed.
import { $, $$, button, element } from "../common.js";
import { isItem, isLocked, isSet, itemOf, rescore, revise } from "./actions.js";
import { settings } from "./design.js";
import { cell, header, order, table } from "./table.js";
import { change, keepResult, work } from "./work.js";

const PAGE = 500; // rows are drawn this many at a time
const FIRST_IN_A_SET = ["item", "condition", "sentence", "plausibility", "fit", "question", "answer"];
const EDITABLE_IN_A_SET = ["condition", "sentence", "question", "answer", "regions"];
let shown = PAGE;

export function redraw(items) {
  const { exclude, match_surprisal } = settings();
  revise({ redraw: items, exclude, match_surprisal });
}

// `key` is "row column", in the table that the edit is made to.
function editableCell(result, key, value, label, onEdit) {
  const original = String(value ?? "");
  const box = element("span", { contenteditable: "plaintext-only", role: "textbox", "aria-label": label }, result.edits[key] ?? original);
  box.classList.toggle("edited", key in result.edits);
  box.addEventListener("input", () => {
    const text = box.textContent.replace(/\s+/g, " ").trim();
    if (box.classList.toggle("edited", text !== original)) result.edits[key] = text;
    else delete result.edits[key];
    keepResult();
    onEdit();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter") return rescore();
    box.textContent = original;
    box.dispatchEvent(new Event("input"));
  });
  box.addEventListener("blur", () => setTimeout(rescore)); // later, since drawing the table anew blurs it too
  Object.assign(box.dataset, { key: label, changes: "" });
  return element("td", { class: original.length > 24 ? "prose" : false }, box);
}

function itemControls(result, row) {
  const item = itemOf(row);
  const named = (action) => ({ "aria-label": `${action} item ${item}`, "data-key": `${action} ${item}` });
  const isKept = result.kept.includes(item);
  const toggle = () => change({ result: Object.assign(result, { kept: isKept ? result.kept.filter((one) => one !== item) : [...result.kept, item] }) });
  const controls = [button("Remove", () => revise({ remove: [item] }), { ...named("Remove"), disabled: isKept })];
  if (result.design && isItem(row)) {
    const keep = element("input", { type: "checkbox", checked: isKept, change: toggle, ...named("Keep") });
    controls.unshift(element("label", {}, keep, "Keep"), button("Redraw", () => redraw([item]), { ...named("Redraw"), disabled: isKept }));
  }
  return element("div", { class: "controls", "data-changes": "" }, ...controls);
}

// Draws the table, and leaves the focus and the caret where they were.
export function drawSheet(onEdit) {
  const { result } = work;
  const { columns, rows, upload, origins } = result;
  const first = isSet(result) ? FIRST_IN_A_SET.map((name) => columns.indexOf(name)).filter((place) => place >= 0) : [];
  const places = [...new Set([...first, ...columns.keys()])];
  const editable = isSet(result) ? EDITABLE_IN_A_SET.map((name) => columns.indexOf(name)) : Object.values(upload.uses[upload.measure]);

  const lines = order(result, result.sort).slice(0, shown).map((row, position, sorted) => {
    const [origin, opensItem] = [origins?.[row] ?? row, !position || itemOf(rows[row]) !== itemOf(rows[sorted[position - 1]])];
    const cells = places.map((place) =>
      editable.includes(place)
        ? editableCell(result, `${origin} ${place}`, rows[row][place], `${columns[place]}, row ${row + 1}`, onEdit)
        : cell(rows[row][place]),
    );
    if (isSet(result)) cells.splice(3, 0, element("td", {}, opensItem ? itemControls(result, rows[row]) : ""));
    const number = element("th", { scope: "row" }, isSet(result) ? row + 1 : upload.lines[origin]);
    return element("tr", { class: isSet(result) && !opensItem && "continues" }, number, ...cells);
  });
  const headers = places.map((place) => header(columns, place, result.sort, (sort) => change({ result: Object.assign(result, { sort }) })));
  if (isSet(result)) headers.splice(3, 0, element("th", { scope: "col", "aria-label": "Actions" }));

  const [focused, caret] = [document.activeElement.dataset.key, getSelection().focusOffset];
  $("#scores").replaceChildren(table([element("th", { scope: "col" }, isSet(result) ? "row" : "line"), ...headers], lines));
  if (rows.length > shown) {
    const more = () => {
      shown += PAGE;
      drawSheet(onEdit);
    };
    $("#scores").append(element("p", { class: "hint" }, `${shown} of ${rows.length} rows; a download has them all. `, button("Show more", more)));
  }
  for (const control of $$("#scores [data-changes]")) control.inert = isLocked();
  const again = focused && $$("#scores [data-key]").find((control) => control.dataset.key === focused);
  again?.focus?.({ preventScroll: true });
  if (again?.isContentEditable && again.firstChild) getSelection().collapse(again.firstChild, Math.min(caret, again.firstChild.length));
}
