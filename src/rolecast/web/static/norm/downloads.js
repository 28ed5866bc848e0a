// Downloads have a request of their own, so they never disturb a design that is under way.
import { $, element } from "../common.js";
import { Asker } from "../requests.js";
import { settings } from "./design.js";
import { order } from "./table.js";
import { change, work } from "./work.js";

const asker = new Asker($("#download-status"));

async function download(name, format, { columns, rows }, sort) {
  const { result } = work;
  const sorted = order({ columns, rows }, sort).map((row) => rows[row]);
  const file = await asker.ask("export", { columns, rows: sorted, format, seed: settings().seed }, "Writing the file");
  if (!file) return;
  const href = URL.createObjectURL(file.blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  result.warnings = [...new Set([...result.warnings, ...file.warnings])];
  if (result === work.result && file.warnings.length) change({ result });
}

export default function start() {
  $("#downloads").addEventListener("click", ({ target: { value } }) => {
    const { result } = work;
    if (value === "lists") download("lists.zip", value, result); // unsorted, so that a sort doesn't change the lists
    else if (value === "balance") download("balance.csv", "csv", result.balance);
    else if (value) download(`rolecast.${value}`, value, result, result.sort);
  });
}
