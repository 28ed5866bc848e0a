// Switches between the views, and starts each when it is first shown.
import { $ } from "./common.js";
import explore from "./explore.js";
import norm from "./norm/view.js";
import read from "./read.js";
import say from "./say.js";
import { forget } from "./storage.js";

const views = { read, explore, norm, say };
const started = new Set();

function show() {
  const current = Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : "read";
  for (const name of Object.keys(views)) {
    $(`#${name}-view`).hidden = name !== current;
    $(`nav a[href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  if (!started.has(current)) views[current]();
  started.add(current);
}

$("#forget").addEventListener("click", async () => {
  if (!confirm("Erase the text, settings and tables that this browser keeps? That can't be undone.")) return;
  await forget();
  location.reload();
});
addEventListener("hashchange", show);
show();
