// The twin of nets/encoders/compiled/shogi_gallery.py.

import { oneHot } from "./rows.js";
import { turned } from "./shogi-board.js";
import { fileOf, GOLD, PAWN, PROMOTED, rankOf, THEIRS } from "./shogi-geometry.js";
import { Portrait, SORT } from "./shogi-portrait.js";
import { damped } from "./token-row.js";

// Where a packed hand has each kind.
const PLACES = [0, 1, 2, 3, 5, 6, 4];

/** @param {number} one @param {number} other */
const distance = (one, other) =>
  Math.max(...[fileOf, rankOf].map((part) => Math.abs(part(one) - part(other))));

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
