// The form that designs a set.
import { $, element, filled } from "../common.js";
import { remember } from "../storage.js";
import { design, isSet, revise } from "./actions.js";
import { whenChanged, work } from "./work.js";

const form = $("#design-form");

// The settings that both a new set and a revised one take.
export function settings() {
  const { exclude = "", match_surprisal, spillover, questions, fillers, seed } = filled(form);
  return { exclude: [exclude], match_surprisal, spillover, questions, fillers, seed };
}

export default async function start() {
  const designs = await (await fetch("/api/designs")).json();
  const fields = form.elements;

  function explain() {
    const [{ roles, about, example }, role] = [designs[fields.design.value], fields.role.value];
    fields.role.replaceChildren(...roles.map((name) => new Option(name, name, false, name === role)));
    $("#about-design").replaceChildren(`${about} `, element("i", {}, example));
  }

  fields.design.append(...Object.keys(designs).map((name) => new Option(name)));
  fields.design.addEventListener("change", explain);
  explain();
  remember(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { verbs = "", role, items } = filled(form);
    design({ ...settings(), verbs: [verbs], design: fields.design.value, role, items });
  });
  $("#extend").addEventListener("click", () => revise(settings()));
  whenChanged(() => ($("#extend").hidden = !isSet(work.result)));
  $("#make-design").disabled = false;
}
