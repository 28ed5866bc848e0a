// The requests that give a new result. If one fails, the last result stays.
import { $, $$ } from "../common.js";
import { Asker } from "../requests.js";
import { change, hasEdits, show, work } from "./work.js";

const asker = new Asker($("#norm-status"));
let latest = null; // the request under way
let draws = Date.now() % 1e6; // so that each redrawing gives other words

export const isSet = (result) => Boolean(result?.balance);
export const itemOf = (row) => String(row[0] ?? "");
export const isItem = (row) => !/^\s*(filler|practice)/i.test(row[1]);

// While a new table is on its way, the old one can be read, sorted and downloaded, but not changed.
function lock(isLocked) {
  for (const control of $$("[data-changes]")) control.inert = isLocked;
}
export const isLocked = () => Boolean(latest?.locks);

async function ask(path, body, doing, locks = true) {
  const [request, focused] = [(latest = { locks }), document.activeElement];
  lock(locks);
  const answer = await asker.ask(path, body, doing);
  if (latest !== request) return null;
  latest = null;
  lock(false);
  if (locks && document.activeElement === document.body) focused.focus({ preventScroll: true }); // locking took the focus
  return answer;
}

// For undo and redo, after which an answer or an error would be about another table.
export const abandon = () => asker.cancel();

export async function design(options) {
  const answer = await ask("stimuli", options, "Designing");
  if (answer) show(answer, { title: `Design: ${options.design}` });
}

export async function open(file, encoding, measure) {
  const table = await ask(`table?encoding=${encoding}`, file, "Opening");
  if (table) await score({ ...table, name: file.name, measure: measure || table.measure, role: null });
}

const scoring = ({ columns, rows, lines, measure, uses, role }) => ({ columns, rows, lines, measure, role, uses: uses[measure] });

export async function score(upload) {
  change({ upload });
  const answer = await ask("score", scoring(upload), "Scoring");
  if (answer) show(answer, { title: upload.name, upload });
}

function edited(rows, edits) {
  const copy = [...rows];
  for (const [key, text] of Object.entries(edits)) {
    const [row, place] = key.split(" ").map(Number);
    copy[row] = copy[row].with(place, text);
  }
  return copy;
}

// The edits went into a new result, so undo should give the old one without them.
function showRevised(answer, details) {
  const { title, kept, sort } = work.result;
  work.result.edits = {};
  show(answer, { title, kept, sort, ...details });
}

// Changes a set: `redraw` and `remove` name items, and the other `options` are the designer's.
export async function revise({ redraw = [], remove = [], ...options }) {
  const { columns, rows: before, edits } = work.result;
  const rows = edited(before, edits).filter((row) => !remove.includes(itemOf(row)));
  const keep = [...new Set(rows.filter(isItem).map(itemOf))].filter((item) => !redraw.includes(item));
  const seed = redraw.length ? ++draws : options.seed;
  const answer = await ask("revise", { ...options, columns, rows, keep, seed }, redraw.length ? "Redrawing" : "Scoring");
  if (answer) showRevised(answer);
}

// Scores the edits. The user may edit on meanwhile; then the answer is out of date, and all are scored again.
export async function rescore() {
  if (latest || !hasEdits()) return;
  const [result, sent] = [work.result, JSON.stringify(work.result.edits)];
  const upload = isSet(result) ? null : { ...result.upload, rows: edited(result.upload.rows, result.edits) };
  const request = upload ? ["score", scoring(upload)] : ["revise", { columns: result.columns, rows: edited(result.rows, result.edits) }];
  const answer = await ask(...request, "Scoring your edits", false);
  if (work.result !== result) return;
  if (sent !== JSON.stringify(result.edits)) return rescore();
  if (answer) showRevised(answer, { upload });
}
