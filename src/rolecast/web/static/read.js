import { $, asker } from "./common.js";

export default function start() {
  const form = $("#read-form");
  const ask = asker("read");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The server escapes all text in a drawing, and notebooks show the same one.
    ask("read", { text: form.elements.text.value }, (answer) => ($("#drawing").innerHTML = answer?.html ?? ""));
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.requestSubmit();
}
