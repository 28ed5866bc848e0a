// The Norm view: its parts, and what stands around the result's table.
import { $, element, fillList } from "../common.js";
import { abandon, isItem, isSet, itemOf, rescore } from "./actions.js";
import startDesign from "./design.js";
import startDownloads from "./downloads.js";
import startPlot from "./plot.js";
import { drawSheet, redraw } from "./sheet.js";
import { cell, table } from "./table.js";
import startUpload from "./upload.js";
import { hasEdits, redo, restore, undo, whenChanged, work } from "./work.js";

const SAID_UNDER_COLUMNS = /^(rating the column|scoring the sentences|context columns|not part of)/;
const unkept = ({ rows, kept }) => [...new Set(rows.filter(isItem).map(itemOf))].filter((item) => !kept.includes(item));

// A download would have the old scores beside the new words, so it waits until the edits are scored.
function showEdits() {
  $("#unscored").hidden = !hasEdits();
  $("#downloads").disabled = hasEdits();
  $("#undo").disabled = !work.earlier.length && !hasEdits();
  $("#redo").disabled = !work.later.length;
}

function draw() {
  const { result } = work;
  $("#norm-result").hidden = !result;
  if (!result) return;
  const { columns, rows, balance, upload } = result;
  const names = columns.map((name) => name.trim().toLowerCase());
  $("#norm-result h2").textContent = `${result.title}, ${rows.length} row${rows.length === 1 ? "" : "s"}`;
  fillList($("#norm-result .warnings"), [...(upload?.warnings ?? []), ...result.warnings]);
  fillList($("#norm-result .notes"), [...(upload?.notes ?? []), ...result.notes.filter((note) => !SAID_UNDER_COLUMNS.test(note))]);
  $("#redraw").hidden = !result.design;
  $("#redraw").disabled = !result.design || !unkept(result).length;
  $("#downloads [value=lists]").hidden = !(names.includes("item") && names.includes("condition")) || upload?.measure === "surprisal";
  $("#downloads [value=balance]").hidden = $("#balance").hidden = !isSet(result);
  if (balance) {
    const headers = balance.columns.map((name) => element("th", { scope: "col" }, name));
    $("#balance .scroll").replaceChildren(table(headers, balance.rows.map((row) => element("tr", {}, ...row.map(cell)))));
  }
  drawSheet(showEdits);
  showEdits();
}

export default async function start() {
  whenChanged(draw);
  startUpload();
  startPlot();
  startDownloads();
  for (const [id, step] of Object.entries({ undo, redo })) {
    $(`#${id}`).addEventListener("click", () => {
      abandon();
      step();
    });
  }
  $("#redraw").addEventListener("click", () => redraw(unkept(work.result)));
  $("#unscored button").addEventListener("click", rescore);
  await startDesign();
  await restore();
  rescore();
}
