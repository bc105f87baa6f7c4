// The empty board, in each style.

import { svg } from "./elements.js";
import { CELL, HAND, squareAround } from "./layout.js";

/** @import { Layout } from "./layout.js" */

const KANJI_RANKS = Object.fromEntries(
  [..."一二三四五六七八九"].map((x, at) => ["abcdefghi"[at], x]),
);

/** @param {Layout} layout @param {string} kind @param {number} inset */
function sheet({ width, top }, kind, inset = 0) {
  const side = width - 2 * inset;
  return svg("rect", { class: kind, x: inset, y: top + inset, width: side, height: side });
}

/** Lines each way, at offsets in squares from the first square's centre.
 * @param {Layout} layout @param {number} first @param {number} overhang */
function grid(layout, first, overhang = 0) {
  const last = layout.side - 1 - first;
  const [from, to] = [first - overhang, last + overhang].map((at) => layout.centre(at, at));
  let path = "";
  for (let at = first; at <= last; at++) {
    const { x, y } = layout.centre(at, at);
    path += `M${x} ${from.y}V${to.y}M${from.x} ${y}H${to.x}`;
  }
  return svg("path", { class: "rule", d: path });
}

/** @param {Layout} layout @param {number[]} lines @param {number} r */
function stars(layout, lines, r) {
  const points = lines.flatMap((row) => lines.map((column) => layout.centre(column, row)));
  return points.map(({ x, y }) => svg("circle", { class: "star", cx: x, cy: y, r }));
}

/** @param {string} text @param {Point} at @param {number} size @param {string} kind */
const label = (text, at, size, kind = "") =>
  svg("text", { class: `coordinate ${kind}`, "font-size": size, ...at }, text);

/** In the margin. @param {Layout} layout @param {number} column @param {number} row
 * @param {Record<string, string>} renamed */
function coordinates(layout, column, row, renamed = {}) {
  const size = 10 + 1.5 * layout.side;
  return [
    ...layout.files.map((file, at) => label(file, layout.centre(at, row), size)),
    ...layout.ranks.map((rank, at) =>
      label(renamed[rank] ?? rank, layout.centre(column, at), size),
    ),
  ];
}

/** @type {Record<Game["style"], (layout: Layout, latin: boolean) => Element[]>} */
export const SURFACES = {
  chequered(layout) {
    const edge = layout.side - 1;
    const shade = (/** @type {number} */ sum) => (sum % 2 ? "on-dark" : "");
    const dark = layout.rows.flatMap((places, row) => places.filter((_, at) => (row + at) % 2));
    return [
      sheet(layout, "light-square"),
      ...dark.map((place) => svg("rect", { class: "dark-square", ...squareAround(place) })),
      ...layout.files.map((x, at) =>
        label(x, layout.centre(at + 0.4, edge + 0.37), 17, shade(at + edge)),
      ),
      ...layout.ranks.map((x, at) => label(x, layout.centre(-0.4, at - 0.36), 17, shade(at))),
    ];
  },
  ruled: (layout, latin) => [
    svg("rect", { class: "stand", width: layout.width, height: layout.width + 2 * HAND }),
    sheet(layout, "wood"),
    grid(layout, -0.5),
    ...stars(layout, [2.5, 5.5], 6),
    ...coordinates(layout, layout.side - 0.32, -0.68, latin ? {} : KANJI_RANKS),
  ],
  baize: (layout) => [
    sheet(layout, "frame"),
    sheet(layout, "cloth", layout.margin),
    grid(layout, -0.5),
    ...stars(layout, [1.5, 5.5], 7),
    ...coordinates(layout, -0.68, -0.68),
  ],
  points(layout) {
    const { side } = layout;
    const middle = side % 2 ? [(side - 1) / 2] : [];
    return [
      sheet(layout, "wood"),
      grid(layout, 0),
      ...stars(layout, side > 10 ? [3, ...middle, side - 4] : middle, CELL / 10),
      ...coordinates(layout, -0.7, side - 0.3),
    ];
  },
  hash: (layout) => [sheet(layout, "paper"), grid(layout, 0.5, 0.95)],
};
