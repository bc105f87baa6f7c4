// The twin of nets/encoders/compiled/chess_threats.py.

import { BITS, DIRECTIONS, each, lowest, several } from "../bitboards.js";
import {
  BISHOP,
  Board,
  forward,
  KING,
  KNIGHT,
  PAWN,
  QUEEN,
  RAYS,
  ROOK,
  ray,
  reach,
  VALUE,
} from "./chess-board.js";
import { upTo } from "./rows.js";

const bySideKindAndSize = () => [0, 1].map(() => upTo(6).map(() => [0n, 0n, 0n]));

export class Threats extends Board {
  /** @type {bigint[]} */
  havens = Array(64);
  /** @type {bigint[]} */
  hunters = Array(64).fill(0n);
  /** @type {number[]} */
  gain = Array(64).fill(-1);
  /** @type {number[]} */
  prey = Array(64).fill(0);
  /** @type {number[]} */
  loss = Array(64).fill(0);
  /** @type {number[]} */
  veiled = Array(64).fill(0);
  onOne = bySideKindAndSize();
  onTwo = bySideKindAndSize();
  /** @type {bigint[][]} */
  safeReach = [Array(6).fill(0n), Array(6).fill(0n)];
  pushes = [0n, 0n];
  shields = 0n;
  discoverers = 0n;
  discoveringCheck = 0n;

  /** @param {bigint[][]} pieces */
  constructor(pieces) {
    super(pieces);
    for (const side of [0, 1]) {
      this.#findMoves(side);
      this.#findScreens(side);
    }
    for (const side of [0, 1]) this.#findForks(side);
  }

  /** @param {number} side */
  #findMoves(side) {
    const other = 1 - side;
    const contested = this.twice[other] & ~this.byKind[side][PAWN];
    let lesser = 0n;
    for (let kind = PAWN; kind <= KING; kind++) {
      if ([KNIGHT, ROOK, QUEEN].includes(kind)) lesser |= this.byKind[other][kind - 1];
      if (kind === ROOK) lesser |= this.byKind[other][KNIGHT];
      const support = kind === PAWN ? this.attacked[side] : this.twice[side] & ~contested;
      const unsafe =
        kind === KING ? this.guarded[other] : (this.attacked[other] & ~support) | lesser;
      for (const square of each(this.pieces[side][kind])) {
        let moves = this.attacks[square] & ~this.occupied;
        if (kind === PAWN) {
          moves = this.#pushesOf(side, square);
          this.pushes[side] |= moves;
        }
        this.havens[square] = (moves & ~unsafe) | this.#weighCaptures(side, square, moves);
        this.safeReach[side][kind] |= this.havens[square];
      }
    }
  }

  /** @param {number} side @param {number} square */
  #pushesOf(side, square) {
    let moves = forward(side, BITS[square]) & ~this.occupied;
    if (square >> 3 === (side ? 6 : 1)) moves |= forward(side, moves) & ~this.occupied;
    return moves & this.pinLine[square];
  }

  /** @param {number} side @param {number} square @param {bigint} quiet */
  #weighCaptures(side, square, quiet) {
    const kind = this.kind[square];
    let targets = this.attacks[square] & this.own[1 - side] & ~this.pieces[1 - side][KING];
    if (kind === PAWN && square >> 3 === (side ? 1 : 6)) targets |= quiet;
    if (kind === KING) targets &= ~this.guarded[1 - side];
    let sound = 0n;
    for (const target of each(targets)) {
      const gain = this.exchange(square, target, side);
      if (gain < 0) continue;
      sound |= BITS[target];
      if (gain && this.occupied & BITS[target]) {
        this.loss[target] = Math.max(this.loss[target], gain);
        this.hunters[target] |= BITS[square];
      }
      const isLegal = side || kind === KING || this.answers & BITS[target];
      if (isLegal && gain > this.gain[square])
        [this.gain[square], this.prey[square]] = [gain, target];
    }
    return sound;
  }

  /** @param {number} side @param {number} kind @param {number} target */
  prize(side, kind, target) {
    return VALUE[this.kind[target]] - (this.attacked[1 - side] & BITS[target] ? VALUE[kind] : 0);
  }

  /** @param {number} side */
  #findScreens(side) {
    for (const direction of DIRECTIONS) {
      for (const square of each(this.sliders(side, direction))) {
        const screen = RAYS[direction][square] & this.attacks[square] & this.occupied;
        if (!screen || several(screen)) continue;
        const behind = ray(direction, lowest(screen), this.occupied) & this.own[1 - side];
        const prize = behind ? this.prize(side, this.kind[square], lowest(behind)) : 0;
        if (prize < 2) continue;
        if (screen & this.own[1 - side]) this.shields |= screen;
        else {
          this.discoverers |= screen;
          this.veiled[lowest(screen)] = Math.max(this.veiled[lowest(screen)], prize);
          if (behind & this.pieces[1 - side][KING]) this.discoveringCheck |= screen;
        }
      }
    }
  }

  /** @param {number} side @param {number} kind @param {bigint} squares @param {number} prize
   * @param {boolean} doubly */
  #mark(side, kind, squares, prize, doubly) {
    const [one, two] = [this.onOne[side][kind], this.onTwo[side][kind]];
    for (let size = 0; size < (prize >= 5 ? 3 : Math.min(prize, 2)); size++) {
      two[size] |= doubly ? squares : squares & one[size];
      one[size] |= squares;
    }
  }

  /** @param {number} side */
  #findForks(side) {
    const other = 1 - side;
    for (const target of each(
      this.own[other] & ~(this.pieces[other][PAWN] & this.attacked[other]),
    )) {
      const isStuck = !this.havens[target] && PAWN < this.kind[target] && this.kind[target] < KING;
      for (let kind = PAWN; kind <= KING; kind++) {
        const prize = this.prize(side, kind, target);
        if (prize <= 0 || !this.pieces[side][kind]) continue;
        const squares =
          BISHOP <= kind && kind <= QUEEN
            ? this.#linesOnto(side, kind, target, prize)
            : reach(other, kind, target, 0n);
        this.#mark(side, kind, squares, prize, isStuck && prize >= 2 && kind !== QUEEN);
      }
    }
  }

  /** @param {number} side @param {number} kind @param {number} target @param {number} prize */
  #linesOnto(side, kind, target, prize) {
    let squares = 0n;
    for (const direction of DIRECTIONS) {
      if (kind !== QUEEN && (direction & 1) !== ROOK - kind) continue;
      const line = ray(direction, target, this.occupied);
      const behind = line & this.own[1 - side];
      const second = behind ? Math.min(prize, this.prize(side, kind, lowest(behind))) : 0;
      squares |= line;
      if (second > 0)
        this.#mark(side, kind, ray(direction ^ 4, target, this.occupied), second, true);
    }
    return squares;
  }

  /** @param {number} side @param {number} square */
  forkSize(side, square) {
    return this.onTwo[side][this.kind[square]].filter((forks) => forks & this.havens[square])
      .length;
  }
}
