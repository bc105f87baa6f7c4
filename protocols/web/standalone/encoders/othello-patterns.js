// The twin of nets/encoders/compiled/othello_patterns.py.

import { SQUARES } from "../games/othello.js";
import { upTo } from "./rows.js";

/** Each shape's base, middle and first wing, and the symmetry that gives its second wing.
 * @type {[number, string, string, number][]} */
const SHAPES = [
  [3, "", "a1 b1 c1 d1", 1],
  [3, "", "a2 b2 c2 d2", 1],
  [3, "", "a3 b3 c3 d3", 1],
  [3, "", "a4 b4 c4 d4", 1],
  [3, "", "a1 b2 c3 d4", 7],
  [3, "e4", "b1 c2 d3", 7],
  [3, "", "c1 d2 e3", 7],
  [3, "f3", "d1 e2", 7],
  [3, "a1 b2 c3", "b1 c1 c2", 4],
  [3, "", "c1 d1 c2 d2", 1],
  [6, "a1 b1 c1 d1 b2", "", 0],
  [6, "a1 b2", "b1", 4],
  [6, "", "c1 d1", 1],
];

/** @param {string} names */
const squaresOf = (names) => (names.match(/\w+/g) ?? []).map((name) => SQUARES.indexOf(name));
/** @param {number[]} squares @param {number} symmetry */
const image = (squares, symmetry) =>
  squares.map(
    (x) =>
      (symmetry & 4 ? 8 * (x & 7) + (x >> 3) : x) ^ (7 * (symmetry & 1)) ^ (28 * (symmetry & 2)),
  );
/** @param {number} number */
const triangle = (number) => (number * (number + 1)) / 2;

/** @type {Record<string, number[]>} */
export const PATTERN_FAMILIES = {};
const PATTERNS = SHAPES.flatMap(([base, middleNames, wingNames, mirror], at) => {
  const [family, middle, wing] = [`shape${at}`, squaresOf(middleNames), squaresOf(wingNames)];
  PATTERN_FAMILIES[family] = [base ** middle.length, triangle(base ** wing.length)];
  const all = upTo(8).map((x) => [middle, wing, image(wing, mirror)].map((part) => image(part, x)));
  const keys = all.map((parts) => parts.flat().sort().join());
  return all
    .filter((_, x) => keys.indexOf(keys[x]) === x)
    .map((parts) => ({ family, base, parts }));
});

/** @param {import("./token-row.js").TokenRow} row
 * @param {Record<number, number[]>} contents What is on each square, by base. */
export function emitPatterns(row, contents) {
  for (const { family, base, parts } of PATTERNS) {
    const [middle, ...wings] = parts.map((x) =>
      x.reduce((n, at) => n * base + contents[base][at], 0),
    );
    row.emit(family, middle, triangle(Math.max(...wings)) + Math.min(...wings));
  }
}
