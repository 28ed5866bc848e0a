// Asking the API, one request at a time, with its progress and any error shown in a status line.
import { button, element } from "./common.js";

const POLL = 500; // milliseconds between two looks at a request's progress

export class Asker {
  #running = null;

  constructor(status) {
    this.status = status;
  }

  // Gives the answer; or null after an error, or once the request is cancelled or a newer one takes its place.
  async ask(path, body, doing = "Working") {
    this.cancel();
    const request = (this.#running = new AbortController());
    const job = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#follow(request, job, doing);
    try {
      const answer = await post(path, body, { "X-Job": job }, request.signal);
      if (request.signal.aborted) return null;
      this.cancel();
      return answer;
    } catch (error) {
      if (request.signal.aborted) return null;
      this.cancel();
      this.status.classList.add("error");
      this.status.textContent = error instanceof TypeError ? "No answer. Is “rolecast serve” still running?" : error.message;
      return null;
    }
  }

  // Closing the connection is what stops the server's work.
  cancel(message = "") {
    this.#running?.abort();
    this.status.classList.remove("error");
    this.status.textContent = message;
  }

  async #follow({ signal }, job, doing) {
    const [bar, words, began] = [element("progress", { "aria-label": doing }), element("span", { "aria-live": "off" }), Date.now()];
    while (true) {
      await new Promise((resume) => setTimeout(resume, POLL));
      const { state, done, total } = signal.aborted ? {} : await post("progress", { job }).catch(() => ({}));
      if (signal.aborted) return;
      if (!bar.isConnected) this.status.replaceChildren(bar, words, button("Cancel", () => this.cancel("Cancelled.")));
      if (total) Object.assign(bar, { max: total, value: done });
      const steps = total ? `${done} of ${total}, ` : "";
      words.textContent = `${state === "waiting" ? "Waiting for other work" : doing}… ${steps}${Math.round((Date.now() - began) / 1000)} s`;
    }
  }
}

// A file comes back as { blob, warnings }.
async function post(path, body, extraHeaders, signal) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json", ...extraHeaders };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, signal, body: isFile ? body : JSON.stringify(body) });
  const isJson = response.headers.get("Content-Type") === "application/json";
  if (!response.ok) throw new Error(isJson ? (await response.json()).detail : await response.text());
  return isJson ? response.json() : { blob: await response.blob(), warnings: JSON.parse(response.headers.get("X-Warnings")) };
}
