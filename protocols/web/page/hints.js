// What the net thinks, drawn on the board: arrows where pieces move, heat where they are placed.

import { svg } from "./elements.js";
import { badge } from "./pieces.js";

/** @import { Layout } from "./layout.js" */

const ARROWS = 4;
const LABELS = 8;

/** @param {Point} from @param {Point} to @param {number} weight */
function arrow(from, to, weight) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const half = 4 + 7 * weight;
  const [wing, neck] = [half * 1.7 + 8, length - 26 - 14 * weight];
  return svg("path", {
    class: "arrow",
    d: `M22 ${-half}H${neck}V${-wing}L${length} 0L${neck} ${wing}V${half}H22Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    opacity: 0.3 + 0.5 * weight,
  });
}

/** @param {Layout} layout @param {Move[]} legal @param {Choice} choice */
export function drawHints(layout, legal, choice) {
  const favourite = Math.max(...choice.ranked.map(({ policy }) => policy ?? 0));
  const shapes = [];
  const labels = new Map();
  for (const [rank, { move, policy, chances }] of choice.ranked.entries()) {
    const gesture = legal.find((other) => other.move === move);
    const from = layout.places.get(gesture?.source ?? "");
    const to = layout.places.get(gesture?.target ?? "");
    const weight = favourite ? Math.sqrt((policy ?? 0) / favourite) : 1 / (1 + rank);
    if (!to || (from && rank >= ARROWS)) continue;
    if (from) {
      shapes.push(arrow(from, to, weight));
    } else if (weight > 0.03) {
      const opacity = 0.12 + 0.75 * weight;
      shapes.push(svg("circle", { class: "heat", cx: to.x, cy: to.y, r: 43, opacity }));
    }
    if (chances && rank < LABELS && !labels.has(to)) {
      const at = from ? { x: to.x + 25, y: to.y - 33 } : to;
      const size = from ? 20 : 8 + 2 * layout.side;
      labels.set(to, badge((100 * chances.expected).toFixed(0), at, size));
    }
  }
  return [...shapes.reverse(), ...labels.values()];
}
