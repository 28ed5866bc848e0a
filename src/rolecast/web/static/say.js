import { $, asker, element, filled, whenTyped } from "./common.js";

const sentence = ({ text, score }) => element("li", {}, element("span", {}, text), " ", element("small", {}, score.toFixed(1)));

export default function start() {
  const inputs = $("#say-form");
  const ask = asker("say");

  function update() {
    const { source, form = "", that, ...event } = filled(inputs);
    $("#say-event").hidden = source !== "event";
    $("#say-penman").hidden = source !== "form";
    ask("say", source === "form" ? { form, that } : { event, that }, (answer) => {
      const lists = (answer?.results ?? []).map((best) => element("ol", {}, ...[best, ...best.alternatives].map(sentence)));
      $("#sentences").replaceChildren(...lists);
    });
  }

  whenTyped(inputs, update);
  update();
}
