// The twin of nets/encoders/compiled/chess_board.py.

import {
  BITS,
  DIRECTIONS,
  EVERYWHERE,
  each,
  highest,
  lowest,
  SQUARES,
  several,
  step,
  union,
} from "../bitboards.js";

export const [PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING] = [0, 1, 2, 3, 4, 5];
export const VALUE = [1, 3, 3, 5, 9, 100];

/** For each square, those whose offsets from it pass the test.
 * @param {(across: number, up: number) => boolean} holds */
const reached = (holds) =>
  SQUARES.map((from) =>
    union(BITS.filter((_, to) => holds((to & 7) - (from & 7), (to >> 3) - (from >> 3)))),
  );

export const JUMPS = reached((across, up) => Math.abs(across * up) === 2);
export const AROUND = reached((across, up) => Math.max(Math.abs(across), Math.abs(up)) === 1);
export const PAWN_ATTACKS = [1, -1].map((way) =>
  reached((across, up) => Math.abs(across) === 1 && up === way),
);
export const RAYS = DIRECTIONS.map((direction) =>
  BITS.map((bit) => {
    let line = 0n;
    for (let at = step(direction, bit); at; at = step(direction, at)) line |= at;
    return line;
  }),
);

/** Up to the first stop, which is included.
 * @param {number} direction @param {number} square @param {bigint} occupied */
export function ray(direction, square, occupied) {
  const line = RAYS[direction][square];
  const stops = line & occupied;
  return stops ? line ^ RAYS[direction][(direction < 4 ? lowest : highest)(stops)] : line;
}

/** A rook's attacks if `first` is 0, and a bishop's if it is 1.
 * @param {number} first @param {number} square @param {bigint} occupied */
const slides = (first, square, occupied) =>
  ray(first, square, occupied) |
  ray(first + 2, square, occupied) |
  ray(first + 4, square, occupied) |
  ray(first + 6, square, occupied);

/** @param {number} side @param {bigint} squares */
export const forward = (side, squares) => step(side ? 6 : 2, squares);

export class Board {
  /** @type {number[]} */
  kind = Array(64);
  /** @type {bigint[]} */
  pinLine = Array(64).fill(EVERYWHERE);
  /** @type {bigint[]} */
  pinner = Array(64).fill(0n);
  /** @type {bigint[]} */
  attacks = Array(64);
  /** @type {bigint[][]} */
  byKind = [Array(6).fill(0n), Array(6).fill(0n)];
  attacked = [0n, 0n];
  twice = [0n, 0n];
  byArmy = [0n, 0n];
  guarded = [0n, 0n];

  /** @param {bigint[][]} pieces By side and kind. Side 0 is to move, up the board. */
  constructor(pieces) {
    this.pieces = pieces;
    this.own = pieces.map(union);
    this.king = pieces.map((kinds) => lowest(kinds[KING]));
    this.occupied = union(this.own);
    for (let kind = PAWN; kind <= KING; kind++) {
      for (const square of each(pieces[0][kind] | pieces[1][kind])) this.kind[square] = kind;
    }
    const [king] = this.king;
    this.checkers = (JUMPS[king] & pieces[1][KNIGHT]) | (PAWN_ATTACKS[0][king] & pieces[1][PAWN]);
    this.answers = this.checkers;
    for (const side of [0, 1]) this.#findPins(side);
    if (!this.checkers) this.answers = EVERYWHERE;
    else if (several(this.checkers)) this.answers = 0n;
    for (const side of [0, 1]) this.#mapAttacks(side);
  }

  /** @param {number} side @param {number} direction */
  sliders(side, direction) {
    return this.pieces[side][QUEEN] | this.pieces[side][direction & 1 ? BISHOP : ROOK];
  }

  /** @param {number} side */
  #findPins(side) {
    for (const direction of DIRECTIONS) {
      const line = ray(direction, this.king[side], this.own[1 - side]);
      const [pinner, screens] = [line & this.sliders(1 - side, direction), line & this.own[side]];
      if (!pinner || several(screens)) continue;
      if (screens) {
        this.pinLine[lowest(screens)] = line;
        this.pinner[lowest(screens)] = pinner;
      } else if (side === 0) {
        this.checkers |= pinner;
        this.answers |= line;
      }
    }
  }

  /** @param {number} side */
  #mapAttacks(side) {
    const occupied = this.occupied & ~this.pieces[1 - side][KING];
    for (let kind = PAWN; kind <= KING; kind++) {
      this.byArmy[side] = this.attacked[side];
      for (const square of each(this.pieces[side][kind])) {
        const unpinned = this.#attacksFrom(side, kind, square, occupied);
        const attacks = unpinned & this.pinLine[square];
        this.guarded[side] |= unpinned;
        this.attacks[square] = attacks;
        this.byKind[side][kind] |= attacks;
        this.twice[side] |= this.attacked[side] & attacks;
        this.attacked[side] |= attacks;
      }
    }
  }

  /** Where a partner stands in a slider's way, the squares behind it join `twice`.
   * @param {number} side @param {number} kind @param {number} square @param {bigint} occupied */
  #attacksFrom(side, kind, square, occupied) {
    if (kind === PAWN || kind === KNIGHT || kind === KING) {
      return reach(side, kind, square, occupied);
    }
    let attacks = 0n;
    for (const first of kind === QUEEN ? [0, 1] : [ROOK - kind]) {
      const direct = slides(first, square, occupied);
      const partners = direct & this.sliders(side, first);
      attacks |= direct;
      if (partners) this.twice[side] |= slides(first, square, occupied ^ partners) & ~direct;
    }
    return attacks;
  }

  /** @param {number} source @param {number} target @param {number} side */
  exchange(source, target, side) {
    const promotes = this.kind[source] === PAWN && (target < 8 || target >= 56);
    const won = (this.occupied & BITS[target] ? VALUE[this.kind[target]] : 0) + (promotes ? 8 : 0);
    const stake = VALUE[promotes ? QUEEN : this.kind[source]];
    return won - this.retaken(1 - side, target, stake, this.occupied ^ BITS[source]);
  }

  /** @param {number} side @param {number} target @param {number} stake @param {bigint} occupied
   * @returns {number} */
  retaken(side, target, stake, occupied) {
    for (let kind = PAWN; kind <= KING; kind++) {
      const present = this.pieces[side][kind] & occupied & ~BITS[target];
      for (const source of each(present && present & reach(1 - side, kind, target, occupied))) {
        if (this.pinLine[source] & BITS[target] || !(this.pinner[source] & occupied)) {
          const left = occupied ^ BITS[source];
          return Math.max(0, stake - this.retaken(1 - side, target, VALUE[kind], left));
        }
      }
    }
    return 0;
  }
}

/** @param {number} side @param {number} kind @param {number} square @param {bigint} occupied */
export function reach(side, kind, square, occupied) {
  if (kind === PAWN) return PAWN_ATTACKS[side][square];
  if (kind === KNIGHT) return JUMPS[square];
  if (kind === KING) return AROUND[square];
  if (kind === QUEEN) return slides(0, square, occupied) | slides(1, square, occupied);
  return slides(ROOK - kind, square, occupied);
}
