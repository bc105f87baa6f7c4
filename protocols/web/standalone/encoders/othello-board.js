// What the Othello encoders share.

import { EVERYWHERE, ray, step } from "../bitboards.js";
import { SQUARES } from "../games/othello.js";
import { upTo } from "./rows.js";

export const [CORNERS, EDGES] = [0x8100000000000081n, 0xff818181818181ffn];
const AXES = upTo(4);

/** @param {string} move */
export const squareOf = (move) => Math.max(0, SQUARES.indexOf(move));

/** @param {bigint} discs @param {bigint} empty @param {number} rounds The most. */
export function stableOf(discs, empty, rounds) {
  const anchored = AXES.map(
    (axis) =>
      ~(ray(axis, empty, ~empty) | ray(axis + 4, empty, ~empty)) |
      ~(step(axis, EVERYWHERE) & step(axis + 4, EVERYWHERE)),
  );
  let [known, stable] = [-1n, 0n];
  for (let round = 0; round <= rounds && stable !== known; round++) {
    known = stable;
    const held = AXES.map((axis) => anchored[axis] | step(axis, stable) | step(axis + 4, stable));
    stable = held.reduce((all, board) => all & board, discs);
  }
  return stable;
}
