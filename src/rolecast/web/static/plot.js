// Fit by condition: a dot for each row, and a bar at the mean.
import { element } from "./common.js";

const [WIDTH, MARGIN, BAND] = [420, 16, 56];

// `groups` maps each condition's name to its values.
export function strips(groups) {
  const all = [...groups.values()].flat();
  const [low, high] = [Math.floor(Math.min(...all)), Math.floor(Math.max(...all)) + 1];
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
    for (const [n, value] of values.entries()) svg.append(element("circle", { cx: x(value), cy: y - 9 + ((n * 7) % 19), r: 3.5 }));
    svg.append(element("line", { class: "mean", x1: x(mean), x2: x(mean), y1: y - 13, y2: y + 13 }));
    return label;
  });
  svg.setAttribute("aria-label", `Fit. ${labels.join("; ")}`);
  return svg;
}
