// What the views share. Text always enters the page as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const SVG = new Set(["svg", "line", "circle", "text"]);

// An attribute that is a function listens for the event of its name, and one that is false is left out.
export function element(tag, attributes, ...children) {
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const button = (label, click, attributes = {}) => element("button", { type: "button", class: "quiet", click, ...attributes }, label);
export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
export const fillList = (list, texts) => list.replaceChildren(...[...new Set(texts)].map((text) => element("li", {}, text)));

// The filled fields of a form, by name.
export const filled = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

// A stale result answers earlier input than is on screen now. It stays, dimmed, until a new one comes.
export const markStale = (result, isStale) => result.classList.toggle("stale", isStale);

export function whenTyped(form, result, action) {
  let timer;
  form.addEventListener("input", () => {
    markStale(result, true);
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
}
