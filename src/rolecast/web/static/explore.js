import { $, asker, element, filled, whenTyped } from "./common.js";

const ROLES = ["agent", "verb", "patient", "instrument", "location", "recipient", "time", "manner"];

export default function start() {
  const form = $("#explore-form");
  const ask = asker("explore");
  for (const role of ROLES) {
    const input = element("input", { name: role, value: role === "verb" ? "cut" : "", autocomplete: "off" });
    const label = element("label", {}, role[0].toUpperCase() + role.slice(1), input);
    form.append(element("div", { class: "card" }, label, element("ol", { id: `likely-${role}`, "aria-label": `Likely ${role}` })));
  }

  function choice(role, { filler, fit }) {
    const click = () => {
      form.elements[role].value = filler;
      form.elements[role].focus();
      update();
    };
    return element("li", {}, element("button", { type: "button", click }, filler, element("small", {}, fit.toFixed(1))));
  }

  function update() {
    const event = filled(form);
    const roles = ROLES.filter((role) => Object.keys(event).some((other) => other !== role));
    ask(roles.length ? "predict" : null, { event, roles }, (answer) => {
      for (const role of ROLES) {
        $(`#likely-${role}`).replaceChildren(...(answer?.fillers[role] ?? []).map((row) => choice(role, row)));
      }
    });
  }

  whenTyped(form, update);
  update();
}
