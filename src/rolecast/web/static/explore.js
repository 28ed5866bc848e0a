import { $, $$, button, capitalized, element, filled, markStale, whenTyped } from "./common.js";
import { Asker } from "./requests.js";
import { remember } from "./storage.js";

const ROLES = ["agent", "verb", "patient", "instrument", "location", "recipient", "time", "manner"];

function card(role) {
  const field = element("input", { name: role, value: role === "verb" ? "cut" : "", "aria-describedby": `about-${role}` });
  const about = element("p", { id: `about-${role}`, class: "about", "aria-live": "polite" });
  const list = element("ol", { id: `likely-${role}`, "aria-label": `Likely ${role}` });
  return element("div", { class: "card", keydown: moveWithArrows }, element("label", {}, capitalized(role), field), about, list);
}

// Tab goes from field to field. The arrows go through the words under one.
function moveWithArrows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = $$("input, button", event.currentTarget);
  stops[stops.indexOf(event.target) + step]?.focus();
}

export default function start() {
  const [form, asker] = [$("#explore-form"), new Asker($("#explore-view .status"))];
  form.append(...ROLES.map(card));
  remember(form);

  function choice(role, word) {
    const fillIn = () => {
      form.elements[role].value = word;
      form.elements[role].focus();
      form.elements[role].dispatchEvent(new Event("input", { bubbles: true }));
    };
    return button(word, fillIn, { tabindex: -1 });
  }

  function show(role, fillers = [], { used = true, notice = "", suggestions = [], fit = null } = {}) {
    const items = fillers.map(({ filler, fit }) => {
      const option = choice(role, filler);
      option.append(element("small", {}, fit.toFixed(1)));
      return element("li", {}, option);
    });
    if ($(`#likely-${role}`).contains(document.activeElement)) form.elements[role].focus();
    $(`#likely-${role}`).replaceChildren(...items);
    form.elements[role].ariaInvalid = !used;
    const words = [fit === null ? "" : `Fit ${fit.toFixed(1)}.`, notice, suggestions.length ? "Did you mean:" : ""];
    $(`#about-${role}`).replaceChildren(words.join(" ").trim(), ...suggestions.map((word) => choice(role, word)));
  }

  async function update() {
    const event = filled(form);
    const answer = await asker.ask("explore", { event, roles: ROLES });
    if (!answer) return;
    for (const role of ROLES) show(role, answer.fillers[role], answer.words[role]);
    markStale(form, JSON.stringify(event) !== JSON.stringify(filled(form)));
  }

  whenTyped(form, form, update);
  update();
}
