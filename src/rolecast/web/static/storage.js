// Keeping the user's work in her browser: fields in localStorage, and tables, which can be large, in IndexedDB.
import { $ } from "./common.js";

const NAME = "rolecast-1"; // with the version of what is stored
const otherTabs = new BroadcastChannel(NAME);

// Storage may be full, or switched off. The page then works on, and says so.
async function trying(action) {
  try {
    return await action();
  } catch {
    $("#not-kept").hidden = false;
  }
}

// Gives a form's fields the values that they last had, and keeps each change.
export function remember(form) {
  const key = (field) => `${NAME} ${form.id} ${field.name}`;
  const fields = [...form.elements].filter((field) => field.name && field.type !== "file");
  trying(() => {
    for (const field of fields) {
      const value = localStorage.getItem(key(field));
      if (value === null) continue;
      if (field.type === "checkbox" || field.type === "radio") field.checked = value === field.value;
      else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
      field.dispatchEvent(new Event("change")); // so that the choices which depend on it are there in time
    }
  });
  form.addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" && !target.checked ? "" : target.value;
    if (fields.includes(target)) trying(() => localStorage.setItem(key(target), value));
  });
}

const outcome = (request) => new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror })).then(() => request.result);

const database = await trying(() => {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  return outcome(request);
});

function write(change) {
  return trying(async () => {
    const transaction = database.transaction("work", "readwrite");
    change(transaction.objectStore("work"));
    transaction.commit(); // at once, in case the page is about to close
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    otherTabs.postMessage("changed");
  });
}

export const load = (key) => trying(() => outcome(database.transaction("work").objectStore("work").get(key)));
export const save = (values) => write((store) => Object.entries(values).forEach(([key, value]) => store.put(value, key)));
export const whenChangedElsewhere = (action) => otherTabs.addEventListener("message", action);

export async function forget() {
  await write((store) => store.clear());
  await trying(() => Object.keys(localStorage).forEach((key) => key.startsWith(NAME) && localStorage.removeItem(key)));
}
