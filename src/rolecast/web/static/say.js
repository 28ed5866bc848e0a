import { $, button, element, fillList, filled, markStale, whenTyped } from "./common.js";
import { Asker } from "./requests.js";
import { remember } from "./storage.js";

const sentence = ({ text, score }) => element("li", {}, element("span", {}, text), " ", element("small", {}, score.toFixed(1)));

// The line that an error names, as a button that selects it in the box.
function quotedLine(box, message) {
  const [lines, number] = [box.value.split("\n"), Number(message.match(/\bline (\d+):/)?.[1])];
  if (!lines[number - 1]) return "";
  const select = () => {
    const end = lines.slice(0, number).join("\n").length;
    box.focus();
    box.setSelectionRange(end - lines[number - 1].trimStart().length, end);
  };
  return button(`Go to line ${number}:  ${lines[number - 1].trim().slice(0, 80)}`, select, { class: "quiet place" });
}

export default function start() {
  const [inputs, results, asker] = [$("#say-form"), $("#sentences"), new Asker($("#say-view .status"))];
  remember(inputs);

  async function update() {
    const { source, form = "", that, ...event } = filled(inputs);
    $("#say-event").hidden = source !== "event";
    $("#say-penman").hidden = source !== "form";
    const answer = await asker.ask("say", source === "form" ? { form, that } : { event, that });
    if (!answer) return source === "form" && asker.status.append(quotedLine(inputs.elements.form, asker.status.textContent));
    results.replaceChildren(...answer.results.map((best) => element("ol", {}, ...[best, ...best.alternatives].map(sentence))));
    fillList($("#say-view .warnings"), answer.warnings);
    markStale(results, false);
  }

  whenTyped(inputs, results, update);
  update();
}
