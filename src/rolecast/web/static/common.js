// What the views share. Text always enters the page as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);

const SVG = new Set(["svg", "line", "circle", "text"]);

export function element(tag, attributes, ...children) {
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

// The filled fields of a form, by name.
export const filled = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

export function whenTyped(form, action) {
  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
}

// A view's way to ask the API. It shows progress, warnings and errors, and drops an answer that a newer request has
// overtaken. `show` gets the answer, or null after an error; without a path, the view is only cleared.
export function asker(view) {
  const status = $(`#${view}-view .status`);
  let latest = 0;
  return async (path, body, show) => {
    const turn = ++latest;
    let answer = null;
    let message = "";
    status.classList.remove("error");
    status.textContent = "Working…";
    try {
      if (path) answer = await post(path, body);
      message = answer?.warnings?.join("\n") ?? "";
    } catch (error) {
      message = error instanceof TypeError ? "No answer. Is “rolecast serve” still running?" : error.message;
    }
    if (turn !== latest) return;
    status.classList.toggle("error", !answer);
    status.textContent = message;
    show(answer);
  };
}

async function post(path, body) {
  const file = body instanceof Blob;
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json" };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body: file ? body : JSON.stringify(body) });
  const json = response.headers.get("Content-Type") === "application/json";
  if (!response.ok) throw new Error(json ? (await response.json()).detail : await response.text());
  return json ? response.json() : response.blob();
}
