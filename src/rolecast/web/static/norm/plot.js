// A score by condition: a dot for each row, and a bar at the mean.
import { $, element } from "../common.js";
import { whenChanged, work } from "./work.js";

const [WIDTH, MARGIN, BAND] = [420, 16, 56];
const [MAX_GROUPS, MAX_DOTS] = [12, 1000];
const SCORE = /^(plausibility|fit|surprisal|event_surprisal|frequency|length)(_\d+)?$/;

// `groups` maps each condition's name to its values.
function strips(groups, score) {
  const all = [...groups.values()].flat().sort((a, b) => a - b);
  const [low, high] = [Math.floor(all[0]), Math.floor(all.at(-1)) + 1];
  const x = (value) => MARGIN + ((value - low) / (high - low)) * (WIDTH - 2 * MARGIN);
  const bottom = BAND * groups.size;
  const svg = element("svg", { viewBox: `0 0 ${WIDTH} ${bottom + 24}`, role: "img" });
  svg.append(element("line", { x1: x(low), x2: x(high), y1: bottom, y2: bottom }));
  for (let tick = low; tick <= high; tick += Math.ceil((high - low) / 10)) {
    svg.append(element("text", { x: x(tick), y: bottom + 16, "text-anchor": "middle" }, tick));
  }
  const labels = [...groups].map(([name, values], band) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    const label = `${name.slice(0, 30)}: mean ${mean.toFixed(2)}, n = ${values.length}`;
    const y = BAND * band + 36;
    svg.append(element("text", { x: MARGIN, y: y - 20 }, label));
    const dots = values.filter((_, n) => n % Math.ceil(values.length / MAX_DOTS) === 0);
    for (const [n, value] of dots.entries()) svg.append(element("circle", { cx: x(value), cy: y - 9 + ((n * 7) % 19), r: 3.5 }));
    svg.append(element("line", { class: "mean", x1: x(mean), x2: x(mean), y1: y - 13, y2: y + 13 }));
    return label;
  });
  svg.setAttribute("aria-label", `${score}. ${labels.join("; ")}`);
  return svg;
}

function plot() {
  const [score, grouping, groups] = [$("#plotted").value, $("#grouping").value, new Map()];
  for (const row of work.result.rows.filter((row) => typeof row[score] === "number")) {
    const name = String(row[grouping] ?? "all").trim();
    groups.set(name, groups.get(name) ?? []).get(name).push(row[score]);
  }
  $("#plot").replaceChildren(groups.size ? strips(groups, work.result.columns[score]) : "");
}

// Fills a menu with some columns. The user's choice stays if it is among them.
function offer(menu, places, usual) {
  const name = (place) => work.result.columns[place] ?? "nothing";
  menu.replaceChildren(...places.map((place) => new Option(name(place), place)));
  menu.value = places.find((place) => name(place) === menu.dataset.chosen) ?? places.find((place) => usual.test(name(place))) ?? places[0];
}

export default function start() {
  whenChanged(() => {
    if (!work.result) return;
    const { columns, rows } = work.result;
    const hasNumbers = (place) => rows.some((row) => typeof row[place] === "number");
    const hasFewValues = (place) => new Set(rows.map((row) => row[place])).size <= MAX_GROUPS;
    const scores = [...columns.keys()].filter((place) => SCORE.test(columns[place]) && hasNumbers(place));
    offer($("#plotted"), scores, /^plausibility/);
    offer($("#grouping"), [-1, ...[...columns.keys()].filter((place) => !scores.includes(place) && hasFewValues(place))], /^\s*(cond|typical)/i);
    plot();
  });
  for (const menu of [$("#plotted"), $("#grouping")]) {
    menu.addEventListener("change", () => {
      menu.dataset.chosen = menu.selectedOptions[0].text;
      plot();
    });
  }
}
