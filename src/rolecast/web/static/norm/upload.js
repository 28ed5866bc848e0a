// The form that takes a file, and says which of its columns are used for what.
import { $, $$, capitalized, element } from "../common.js";
import { remember } from "../storage.js";
import { open, score } from "./actions.js";
import { whenChanged, work } from "./work.js";

const ROLES = ["agent", "patient", "recipient", "instrument", "location", "time", "manner", "verb"];
const form = $("#upload-form");
const fields = form.elements;
let file = null; // the last one chosen, for as long as another encoding could mend it

function chooser(label, options, current, choose) {
  const menu = element("select", { "data-key": label, change: () => choose(menu.value) });
  menu.append(...options.map(([text, value]) => new Option(text, value, false, value === (current ?? ""))));
  return element("label", {}, label, menu);
}

function showColumns(upload) {
  const [uses, focused] = [upload.uses[upload.measure], document.activeElement.dataset.key];
  const headers = [["none", ""], ...upload.columns.map((name, place) => [name || `column ${place + 1}`, place])];
  const menus = Object.entries(uses).map(([use, place]) =>
    chooser(capitalized(use), headers, place, (value) => {
      score({ ...upload, uses: { ...upload.uses, [upload.measure]: { ...uses, [use]: value ? Number(value) : null } } });
    }),
  );
  if (upload.measure === "fit" && uses.role === null) {
    const roles = [["all, in the sentence", ""], ...ROLES.map((role) => [role, role])];
    menus.unshift(chooser("Role to score", roles, upload.role, (role) => score({ ...upload, role: role || null })));
  }
  const used = Object.entries(uses).filter(([, place]) => place !== null);
  const said = used.map(([use, place]) => `“${upload.columns[place]}” as ${use}`).join(", ") || "none chosen";
  $("#columns summary").replaceChildren(element("b", {}, "Columns"), ` of ${upload.name}: ${said}`);
  $("#columns div").replaceChildren(...menus);
  $("#columns").open ||= !used.length;
  if (focused) $$("#columns select").find((menu) => menu.dataset.key === focused)?.focus();
}

// The column of sentences that the user chose for one measure holds for the next.
function withMeasure(upload, measure) {
  const sentence = upload.uses[upload.measure].sentence ?? upload.uses[measure].sentence;
  return { ...upload, measure, role: null, uses: { ...upload.uses, [measure]: { ...upload.uses[measure], sentence } } };
}

function take(chosen) {
  file = chosen;
  if (file) open(file, fields.encoding.value, fields.measure.value);
}

export default function start() {
  remember(form);
  whenChanged(() => {
    $("#columns").hidden = !work.upload;
    if (work.upload) showColumns(work.upload);
    if (work.upload?.name !== file?.name) [file, fields.file.value] = [null, ""];
  });
  fields.file.addEventListener("change", () => take(fields.file.files[0]));
  // Without this, choosing the same file again after an edit would change nothing.
  fields.file.addEventListener("click", () => (fields.file.value = ""));
  fields.encoding.addEventListener("change", () => take(file));
  fields.measure.addEventListener("change", () => {
    if (work.upload && fields.measure.value) score(withMeasure(work.upload, fields.measure.value));
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    $("#norm-view").addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", name === "dragover");
      if (name !== "drop") return;
      fields.file.files = event.dataTransfer.files;
      take(event.dataTransfer.files[0]);
    });
  }
}
