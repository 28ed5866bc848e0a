// What the Norm view holds: the result on screen, those before and after it, and the upload in hand.
//
// A result is the API's answer, with a `title`; the `upload` that it scores, if any; the items `kept`; the `sort`; and
// `edits` that aren't scored yet, as text by "row column". An upload is the API's answer too, with its file's `name`.
import { load, save, whenChangedElsewhere } from "../storage.js";

const MAX_UNDO = 20;
const EMPTY = { result: null, upload: null, earlier: [], later: [] };

export const work = { ...EMPTY };
const listeners = [];
export const whenChanged = (action) => listeners.push(action);
const announce = () => listeners.forEach((action) => action());

// Keeps a change made within the result, which needs no new drawing.
export const keepResult = () => save({ result: work.result });

export function change(values) {
  Object.assign(work, values);
  save(values);
  announce();
}

export async function restore() {
  const values = await Promise.all(Object.keys(EMPTY).map(async (key) => [key, (await load(key)) ?? EMPTY[key]]));
  Object.assign(work, Object.fromEntries(values));
  announce();
}
whenChangedElsewhere(restore);

export function show(answer, details) {
  const result = { kept: [], sort: null, upload: null, ...answer, ...details, edits: {} };
  change({ result, upload: result.upload, earlier: [...work.earlier, work.result].filter(Boolean).slice(-MAX_UNDO), later: [] });
}

export const hasEdits = () => Object.keys(work.result?.edits ?? {}).length > 0;

export function undo() {
  if (hasEdits()) return change({ result: { ...work.result, edits: {} } });
  const result = work.earlier.at(-1);
  change({ result, upload: result.upload, earlier: work.earlier.slice(0, -1), later: [work.result, ...work.later] });
}

export function redo() {
  const [result, ...later] = work.later;
  change({ result, upload: result.upload, earlier: [...work.earlier, work.result], later });
}
