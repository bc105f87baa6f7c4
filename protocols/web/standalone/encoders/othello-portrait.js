// The twin of nets/encoders/compiled/othello_portrait.py and othello_gallery.py.

import {
  around,
  BITS,
  count,
  DIRECTIONS,
  EVERYWHERE,
  each,
  ray,
  SQUARES,
  union,
} from "../bitboards.js";
import { playable } from "../games/othello.js";
import { CORNERS, EDGES, squareOf, stableOf } from "./othello-board.js";
import { emitPatterns, PATTERN_FAMILIES } from "./othello-patterns.js";
import { oneHot } from "./rows.js";
import { damped, grade, layOut, TokenRow } from "./token-row.js";

const SLOTS = 112;
const X_SQUARES = 0x0042000000004200n;
const TABLE = layOut({
  stage: [61],
  region: [8, 3, 3, 2, 2],
  access: [10, 4, 4, 2, 2, 2],
  flips: [2, 11, 5, 3, 2, 3, 2],
  choice: [2, 5, 4, 4, 4],
  ...PATTERN_FAMILIES,
});
const KINDS = SQUARES.map((square) => {
  const [near, far] = [square >> 3, square & 7].map((x) => Math.min(x, 7 - x)).sort();
  return (far * (far + 1)) / 2 + near;
});

/** @param {bigint} squares */
const beside = (squares) => squares | around(squares);

class Portrait {
  #row = new TokenRow(TABLE);
  #odd = 0n;
  #small = 0n;
  /** @type {number[][]} */
  #noise = [[], []];

  /** @param {bigint[]} discs The mover's, and the opponent's. */
  constructor(discs) {
    this.discs = discs;
    this.empty = EVERYWHERE & ~union(discs);
    this.playable = discs.map((own, side) => playable(own, discs[1 - side]));
    this.perilous = around(this.empty & CORNERS) & ~CORNERS;
    const [held, open] = [discs, this.playable].map(([ours, theirs]) =>
      BITS.map((bit) => (ours & bit ? 1 : 0) + (theirs & bit ? 2 : 0)),
    );
    emitPatterns(this.#row, { 3: held, 6: open.map((x, square) => (x ? 2 + x : held[square])) });
    this.#describeRegions();
    const stable = discs.map((own) => count(stableOf(own, this.empty, Infinity)));
    for (const side of [0, 1]) {
      this.#describeMoves(side);
      this.#describeDiscs(side, stable[side]);
    }
    this.#describeAccess();
    const [empties, lead] = [count(this.empty), count(discs[0]) - count(discs[1])];
    this.#row.emit("stage", empties);
    this.#row.add(empties / 20 - 1.5, empties & 1, 8 / (empties + 4), lead / (empties + 4));
    this.#row.add((stable[0] - stable[1]) / 12);
    this.row = this.#row.filled(SLOTS);
  }

  #describeRegions() {
    let oddRegions = 0;
    for (let rest = this.empty; rest; ) {
      let [known, region] = [0n, rest & -rest];
      while (region !== known) [known, region] = [region, beside(region) & this.empty];
      rest &= ~region;
      const size = count(region);
      if (size & 1) this.#odd |= region;
      if (size <= 6) this.#small |= region;
      oddRegions += size & 1;
      const entries = this.playable.map((x) => grade(x & region, x & region & ~this.perilous));
      const sort = size <= 6 ? size - 1 : 7 - (size & 1);
      this.#row.emit("region", sort, ...entries, region & CORNERS, region & EDGES);
    }
    this.#row.add(damped(oddRegions));
  }

  /** @param {number} side */
  #describeMoves(side) {
    const [own, other, moves] = [this.discs[side], this.discs[1 - side], this.playable[side]];
    let [quiet, calm, harvest] = [0, 0, 0];
    for (const square of each(moves)) {
      const bit = BITS[square];
      const lines = DIRECTIONS.map((way) => ray(way, bit, other)).filter(
        (x) => x & own && x & other,
      );
      const flipped = union(lines) & other;
      const noise = count(around(flipped) & this.empty & ~bit);
      const opensCorner = flipped & this.perilous & X_SQUARES;
      this.#noise[side][square] = opensCorner ? 9 : noise;
      this.#row.emit(
        "flips",
        side,
        bit & this.perilous & X_SQUARES ? 10 : KINDS[square],
        noise < 3 ? noise : (noise + 3) >> 1,
        lines.length - 1,
        opensCorner,
        count(flipped) >> 1,
        flipped & EDGES,
      );
      harvest = Math.max(harvest, count(flipped));
      if (opensCorner || bit & this.perilous) continue;
      quiet += Number(noise <= 1);
      calm += Number(noise <= 3);
    }
    const safe = moves & ~this.perilous;
    const reserved = safe & ~this.playable[1 - side];
    this.#row.emit("choice", side, count(safe), quiet, count(reserved), count(this.empty) >> 3);
    const counts = [moves, safe, reserved, moves & CORNERS, moves & this.#odd & this.#small].map(
      count,
    );
    this.#row.add(!moves, counts[0] / 6, harvest / 6, ...[...counts, quiet, calm].map(damped));
  }

  /** @param {number} side @param {number} stable */
  #describeDiscs(side, stable) {
    const own = this.discs[side];
    this.#row.add(
      count(own) / 16 - 1,
      count(own & around(this.empty)) / 8 - 1,
      count(this.empty & around(own)) / 8 - 1,
      count(this.empty & ~around(this.discs[1 - side])) / 16,
      count(own & EDGES) / 8,
      count(own & CORNERS) / 2,
      damped(stable),
    );
  }

  #describeAccess() {
    for (const square of each(union(this.playable))) {
      const noises = this.#noise.map((x) => (square in x ? 1 + (x[square] >> 1) : 0));
      const place = [this.#small, this.#odd, this.perilous].map((x) => x & BITS[square]);
      this.#row.emit("access", KINDS[square], ...noises, ...place);
    }
  }
}

/** @param {import("../games/othello.js").Othello} position @returns {Features} */
export function asTokens(position) {
  const { own, other } = position;
  const move = (/** @type {string} */ name) => {
    const [{ placed, lines, flips }, square] = [position.effect(name), squareOf(name)];
    const { row, empty } = new Portrait([other ^ flips, own | placed | flips]);
    const counts = [flips, around(flips) & empty, around(BITS[square]) & empty].map(count);
    const amounts = [...counts, lines.filter(Boolean).length].map(damped);
    return { features: [...row, ...oneHot(KINDS[square], 0, 9), ...amounts], squares: [square] };
  };
  return { planes: [SQUARES.map(() => 0)], totals: new Portrait([own, other]).row, move };
}
