import { $, $$, element, fillList, markStale } from "./common.js";
import { Asker } from "./requests.js";
import { remember } from "./storage.js";

// Marks the participants of the verb's event in the sentence itself; or takes the marks off, if they are on.
function choose(verb) {
  const [sentence, wasChosen] = [verb.closest(".rc-sentence"), verb.ariaPressed === "true"];
  for (const mark of $$("mark", sentence)) mark.replaceWith(...mark.childNodes);
  for (const other of $$(".rc-verb", sentence)) other.ariaPressed = other === verb && !wasChosen;
  for (const line of $$("li", sentence)) line.classList.toggle("chosen", line.dataset.verb === verb.dataset.word && !wasChosen);
  for (const part of $$(".chosen .rc-part", sentence)) {
    const [first, stop] = part.dataset.span.split(" ").map(Number);
    const word = (index) => sentence.querySelector(`[data-word="${index}"]`);
    const [range, mark] = [new Range(), element("mark", { "data-role": part.firstChild.textContent })];
    range.setStartBefore(word(first).closest(".rc-that") ?? word(first));
    range.setEndAfter(word(stop - 1).closest(".rc-that") ?? word(stop - 1));
    mark.append(range.extractContents());
    range.insertNode(mark);
  }
}

export default function start() {
  const [form, drawing, asker] = [$("#read-form"), $("#drawing"), new Asker($("#read-view .status"))];
  remember(form);
  form.addEventListener("input", () => markStale(drawing, true));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = form.elements.text.value;
    const answer = await asker.ask("read", { text }, "Reading");
    if (!answer) return;
    drawing.innerHTML = answer.html; // the server escapes all text in a drawing, and notebooks show the same one
    for (const verb of $$(".rc-verb", drawing)) Object.assign(verb, { role: "button", tabIndex: 0, ariaPressed: false });
    fillList($("#read-view .warnings"), answer.warnings);
    markStale(drawing, text !== form.elements.text.value);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  drawing.addEventListener("click", ({ target }) => {
    const line = target.closest("[data-verb]");
    const verb = line?.closest(".rc-sentence").querySelector(`[data-word="${line.dataset.verb}"]`) ?? target.closest(".rc-verb");
    if (!verb) return;
    choose(verb);
    verb.focus({ preventScroll: true }); // it loses the focus if a mark is put round it
  });
  drawing.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target.click();
  });
  if (form.elements.text.value) form.requestSubmit();
}
