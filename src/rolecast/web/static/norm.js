import { $, asker, element, filled } from "./common.js";
import { strips } from "./plot.js";
import { sortable } from "./table.js";

const MAX_GROUPS = 12;
const words = (text = "") => text.split(/[,;\n]/).map((word) => word.trim()).filter(Boolean);

export default function start() {
  const [upload, design, view] = [$("#upload-form"), $("#design-form"), $("#norm-view")];
  const ask = asker("norm");
  let table, names, file;

  function plot() {
    const fit = names.findLastIndex((name) => /^fit(_\d+)?$/.test(name));
    const groups = new Map();
    for (const row of table.rows.filter((row) => row[fit] !== null)) {
      const name = String(row[$("#grouping").value] ?? "all").trim();
      groups.set(name, groups.get(name) ?? []).get(name).push(row[fit]);
    }
    $("#plot").replaceChildren(groups.size ? strips(groups) : "");
  }

  function show(answer) {
    table = answer;
    $("#norm-result").hidden = !table;
    if (!table) return;
    names = table.columns.map((name) => name.trim().toLowerCase());
    const few = [...names.keys()].filter(
      (place) => table.rows.every((row) => typeof row[place] !== "number") && new Set(table.rows.map((row) => row[place])).size <= MAX_GROUPS,
    );
    $("#grouping").replaceChildren(new Option("nothing", "-1"), ...few.map((place) => new Option(table.columns[place], place)));
    $("#grouping").value = few.find((place) => /^(cond|typical)/.test(names[place])) ?? -1;
    $("#downloads [value=lists]").hidden = !(names.includes("item") && names.includes("condition"));
    $("#scores").replaceChildren(sortable(table));
    $("#balance").hidden = !table.balance;
    if (table.balance) $("#balance div").replaceChildren(sortable(table.balance));
    plot();
  }

  function score(chosen) {
    file = chosen ?? file;
    if (file) ask(`fit?encoding=${upload.elements.encoding.value}`, file, show);
  }

  upload.addEventListener("change", () => score(upload.elements.file.files[0]));
  // Without this, choosing the same file again after an edit would change nothing.
  upload.elements.file.addEventListener("click", (event) => (event.target.value = ""));
  for (const name of ["dragover", "dragleave", "drop"]) {
    view.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      view.classList.toggle("dropping", name === "dragover");
      if (name !== "drop") return;
      upload.elements.file.files = event.dataTransfer.files;
      score(event.dataTransfer.files[0]);
    });
  }
  design.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = filled(design);
    ask("stimuli", { ...fields, verbs: words(fields.verbs), exclude: words(fields.exclude) }, show);
  });
  $("#grouping").addEventListener("change", plot);
  $("#downloads").addEventListener("click", ({ target: { value: format } }) => {
    if (!format) return;
    ask("export", { columns: table.columns, rows: table.rows, format, seed: filled(design).seed }, (blob) => {
      if (!blob) return;
      const href = URL.createObjectURL(blob);
      element("a", { href, download: format === "lists" ? "lists.zip" : `rolecast.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  });
}
