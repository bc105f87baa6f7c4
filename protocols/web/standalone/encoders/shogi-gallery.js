// The twin of nets/encoders/compiled/shogi_gallery.py.

import { oneHot, upTo } from "./rows.js";
import { turned } from "./shogi-board.js";
import { fileOf, GOLD, OFF_BOARD, PAWN, PROMOTED, rankOf, THEIRS } from "./shogi-geometry.js";
import { mirrored, Portrait, SORT } from "./shogi-portrait.js";
import { distance, step } from "./shogi-threats.js";
import { damped, layOut, TokenRow } from "./token-row.js";

// Where a packed hand has each kind.
const PLACES = [0, 1, 2, 3, 5, 6, 4];

const MOVE_SLOTS = 20;
const MOVE_TABLE = layOut({
  landing: [22, 81],
  leaving: [11, 81],
  stride: [11, 5, 3, 2, 3],
  cover: [22, 3, 3, 2, 2],
  bearing: [22, 2, 7, 4],
  parting: [11, 2, 7, 4],
  beside: [11, 7, 23],
});

/** @param {Portrait} after @param {number} source @param {number} target @param {number} mover
 * @param {boolean} promotes @param {boolean} takes */
function named(after, source, target, mover, promotes, takes) {
  const [row, sort] = [new TokenRow(MOVE_TABLE), SORT[mover]];
  const who = 2 * sort + Number(source === target);
  /** @param {string} family @param {number} whose @param {number} square */
  const bearings = (family, whose, square) => {
    for (const [side, king] of after.king.entries()) {
      if (distance(square, king) > 3) continue;
      const across = Math.abs(fileOf(square) - fileOf(king));
      row.emit(family, whose, side, rankOf(square) - rankOf(king) + 3, across);
    }
  };
  row.emit("landing", who, target);
  const facesPawn = (after.pawnFiles[0] >> fileOf(target)) & 1;
  row.emit("cover", who, ...after.attacks.map((x) => x[target]), takes, facesPawn);
  bearings("bearing", who, target);
  if (source !== target) {
    row.emit("leaving", sort, source);
    const [up, across] = [rankOf, fileOf].map((part) => part(target) - part(source));
    row.emit("stride", sort, up + 2, across + 1, promotes, Math.floor(after.king[1] / 27));
    bearings("parting", sort, source);
  }
  for (const way of upTo(11)) {
    const beside = way < 10 ? step(1, way, target) : step(1, 0, step(1, 0, target));
    const cell = after.cells[beside];
    if (!cell) continue;
    const content = beside === OFF_BOARD ? 22 : 11 * (cell >> 4) + SORT[cell & 15];
    row.emit("beside", sort, way < 8 ? mirrored(way) : (way >> 1) + 1, content);
  }
  return row.filled(MOVE_SLOTS);
}

/** @param {import("../games/shogi.js").Shogi} position @returns {Features} */
export function asTokens(position) {
  const { cells, held, unpack } = turned(position);
  const hands = [0, 7].map((first) => [0, ...PLACES.map((place) => held[first + place])]);
  const now = new Portrait(cells, hands);
  const move = (/** @type {string} */ name) => {
    const { source, target, dropped, promotes } = unpack(name);
    const [mover, moves] = [dropped || cells[source] & 15, dropped || source !== target];
    const [taken, from, to] = [moves ? cells[target] & 7 : 0, 80 - source, 80 - target];
    const [child, hand] = [cells.toReversed().map((x) => x && x ^ THEIRS), [...hands[0]]];
    if (moves) [child[from], child[to]] = [0, THEIRS + mover + (promotes ? PROMOTED : 0)];
    if (dropped) hand[dropped]--;
    if (taken) hand[taken]++;
    const after = new Portrait(child, [hands[1], hand]);
    const landing = [after.loss, ...after.attacks, after.havens].map((table) => table[to]);
    const features = [
      ...after.row,
      ...named(after, from, to, mover, Boolean(promotes), cells[target] > 0),
      ...oneHot(SORT[mover], 0, 10),
      ...oneHot(taken, PAWN, GOLD),
      dropped > 0,
      promotes,
      !dropped && mover < GOLD && Math.min(rankOf(source), rankOf(target)) < 3,
      (rankOf(source) - rankOf(target)) / 2,
      (4 - rankOf(target)) / 3,
      ...[now.loss[source], ...landing].map(damped),
      ...after.king.flatMap((king) => [
        2 / (distance(to, king) + 1),
        (distance(from, king) - distance(to, king)) / 2,
      ]),
    ];
    return { features, squares: [source, target] };
  };
  return { planes: [cells.map(() => 0)], totals: now.row, move };
}
