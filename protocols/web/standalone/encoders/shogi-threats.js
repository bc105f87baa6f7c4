// The twin of nets/encoders/compiled/shogi_board.py and shogi_threats.py.

import { sum, upTo } from "./rows.js";
import {
  BISHOP,
  covers,
  fileOf,
  GOLD,
  KING,
  KNIGHT,
  LINES,
  NEXT,
  OFF_BOARD,
  OPPOSITE,
  PAWN,
  ROOK,
  rankOf,
  reaches,
  SQUARES,
} from "./shogi-geometry.js";

export const [LARGE, CHECK, THRICE] = [8, 16, 0x010101];
export const KINDS = upTo(KING).slice(PAWN);
export const CASTE = [0, 0, 1, 1, 2, 3, 3, 2, 4, 1, 2, 2, 2, 3, 3, 0];
export const WORTH = [0, 1, 3, 4, 5, 8, 10, 6, 99, 4, 5, 5, 6, 10, 12, 0];
const CASTE_WORTH = [1, 4, 6, 10, 99];
const LIKE = [0, 2, 4, 8, 16, 32, 64, 128, 0, 128, 128, 128, 128, 32, 64, 0];
const [WALL, WAYS, MIDDLE] = [15, upTo(10), 40];

/** @param {unknown[]} flags */
const asBits = (flags) => sum(flags.map((flag, at) => (flag ? 1 << at : 0)));
/** @param {(kind: number) => boolean} holds */
const kindsThat = (holds) => asBits([false, ...KINDS.map(holds)]);
const [SLIDING, STEPPING] = [false, true].map((isAdjacent) =>
  WAYS.map((way) => kindsThat((kind) => reaches(kind, way, isAdjacent))),
);
const CHEAPER = upTo(13).map((top) => kindsThat((kind) => WORTH[kind] <= top));
const WAYS_OF = upTo(16).map((piece) => WAYS.filter((way) => reaches(piece, way, true)));
const COVERS = upTo(16).map((piece) =>
  LINES.map((way) => {
    const from = NEXT[MIDDLE][way ^ 4];
    const covered = covers(piece, fileOf(from) - 4, rankOf(from) - 4);
    return asBits(LINES.map((place) => covered[place ^ 4] && piece !== KNIGHT));
  }),
);

/** @param {number} side @param {number} way @param {number} square */
export const step = (side, way, square) => NEXT[square][side ? OPPOSITE[way] : way];
/** @param {number} side @param {number} square */
export const rankFor = (side, square) => (side ? 8 - rankOf(square) : rankOf(square));
/** @param {number} one @param {number} other */
export const distance = (one, other) =>
  Math.max(...[fileOf, rankOf].map((part) => Math.abs(part(one) - part(other))));
/** @param {number} byte */
export const bits = (byte) => sum(LINES.map((at) => (byte >> at) & 1));
/** @param {number} force */
export const least = (force) => (force & 0xffff ? (31 - Math.clz32(force & -force)) >> 2 : 4);
const zeros = () => new Int32Array(82);

/** @param {number} stake @param {number} takers @param {number} defenders @returns {number} */
function exchange(stake, takers, defenders) {
  if (!takers) return 0;
  const caste = least(takers);
  if (caste === 4) return defenders ? 0 : stake;
  return Math.max(0, stake - exchange(CASTE_WORTH[caste], defenders, takers - (1 << (4 * caste))));
}

export class Threats {
  attacks = [zeros(), zeros()];
  force = [zeros(), zeros()];
  pinned = zeros();
  loss = zeros();
  havens = zeros();
  aims = zeros();
  forks = zeros();
  promotes = zeros();
  king = [OFF_BOARD, OFF_BOARD];
  pawnFiles = [0, 0];
  behindKing = [0, 0];
  leaks = [0, 1].map(() => LINES.map(() => 3));
  #onOne = zeros();
  #onTwo = zeros();

  /** @param {number[]} cells @param {number[][]} hands By side and kind. */
  constructor(cells, hands) {
    this.cells = [...cells, WALL];
    this.hands = hands;
    this.held = hands.map(asBits);
    this.men = [0, 1].map((side) => SQUARES.filter((x) => cells[x] && cells[x] >> 4 === side));
    for (const side of [0, 1]) for (const square of this.men[side]) this.#mapAttacks(side, square);
    this.rings = [0, 1].map((side) => LINES.map((way) => step(side, way, this.king[side])));
    this.flights = this.rings.map((ring, side) => {
      const free = ring.map((x) => this.#isOpen(side, x) && !this.attacks[1 - side][x]);
      return asBits(free) & ~this.behindKing[side];
    });
    this.drops = [0, 1].map((side) => {
      this.#findAims(side);
      for (const square of this.men[side]) this.#findMoves(side, square);
      return this.#findDrops(side);
    });
  }

  /** @param {number} side @param {number} square */
  #isOpen(side, square) {
    return square !== OFF_BOARD && (!this.cells[square] || this.cells[square] >> 4 !== side);
  }

  /** The squares that a piece attacks in one direction.
   * @param {number} side @param {number} way @param {number} square */
  #line(side, way, square) {
    const slides = reaches(this.cells[square] & 15, way, false);
    const line = [];
    for (let at = step(side, way, square); at !== OFF_BOARD; at = step(side, way, at)) {
      line.push(at);
      if (this.cells[at] || !slides) break;
    }
    return line;
  }

  /** @param {number} side @param {number} square */
  #mapAttacks(side, square) {
    const piece = this.cells[square] & 15;
    const unit = 1 << (4 * CASTE[piece]);
    if (piece === KING) this.king[side] = square;
    if (piece === PAWN) this.pawnFiles[side] |= 1 << fileOf(square);
    for (const way of WAYS_OF[piece]) {
      for (const target of this.#line(side, way, square)) {
        this.attacks[side][target] += 1;
        this.force[side][target] += unit;
        if (this.cells[target] && reaches(piece, way, false))
          this.#lookThrough(side, way, target, unit);
      }
    }
  }

  /** @param {number} side @param {number} way @param {number} screen @param {number} unit */
  #lookThrough(side, way, screen, unit) {
    const [piece, isTheirs] = [this.cells[screen] & 15, this.cells[screen] >> 4 !== side];
    let behind = step(side, way, screen);
    if (reaches(piece, isTheirs ? way ^ 4 : way, true)) this.force[side][behind] += unit;
    if (!isTheirs) return;
    if (piece === KING) this.behindKing[1 - side] |= 1 << (way ^ 4);
    while (!this.cells[behind]) behind = step(side, way, behind);
    const cell = this.cells[behind];
    if (cell >> 4 !== side)
      this.pinned[screen] = Math.max(this.pinned[screen], CASTE[cell & 15] - 2);
  }

  /** @param {number} side */
  #findAims(side) {
    [this.#onOne, this.#onTwo] = [zeros(), zeros()];
    for (const target of this.men[1 - side]) {
      const piece = this.cells[target] & 15;
      if (piece === PAWN) continue;
      const [some, much] = [2, 5].map((gain) => WORTH[piece] - gain);
      let keen = 254 | (much >= 0 ? 254 << LARGE : 0);
      if (piece === KING) keen = 254 * THRICE;
      else if (this.attacks[1 - side][target])
        keen = CHEAPER[some] | (CHEAPER[Math.max(0, much)] << LARGE);
      for (const way of WAYS) {
        let square = target;
        for (let aim = keen & (STEPPING[way] * THRICE); aim; aim &= SLIDING[way] * THRICE) {
          square = step(1 - side, way, square);
          this.#onTwo[square] |= this.#onOne[square] & aim;
          this.#onOne[square] |= aim;
          if (this.cells[square]) break;
        }
      }
    }
  }

  /** @param {number} side @param {number} square @param {number} supporters */
  #safeKinds(side, square, supporters) {
    const hunters = this.attacks[1 - side][square];
    if (!hunters) return 254;
    if (supporters <= 0) return 0;
    const worth = CASTE_WORTH[least(this.force[1 - side][square])];
    return CHEAPER[supporters >= hunters ? Math.min(worth, 12) : 1];
  }

  /** @param {number} side @param {number} source @param {number} piece @param {number} square */
  #noteCheck(side, source, piece, square) {
    const way = this.rings[1 - side].indexOf(square);
    const isClose = way >= 0;
    if (this.attacks[1 - side][square] > Number(isClose) || !(isClose || piece === KNIGHT)) return;
    const left = this.flights[1 - side] & ~(isClose ? COVERS[piece][way] | (1 << way) : 0);
    this.leaks[side][source] = Math.min(this.leaks[side][source], bits(left));
  }

  /** @param {number} side */
  #findDrops(side) {
    let [aims, forks, risky, invaders] = [0, 0, 0, 0];
    for (const square of SQUARES) {
      if (this.cells[square]) continue;
      if (!this.attacks[1 - side][square] && rankFor(side, square) < 3) invaders++;
      let aim = this.#onOne[square];
      if ((this.pawnFiles[side] >> fileOf(square)) & 1) aim &= ~(2 * THRICE);
      risky |= aim >> CHECK;
      aim &= this.#safeKinds(side, square, this.attacks[side][square]) * THRICE;
      aims |= aim;
      forks |= aim & this.#onTwo[square];
      for (const kind of KINDS) {
        if (kind > PAWN && (aim >> (CHECK + kind)) & 1) this.#noteCheck(side, kind, kind, square);
      }
    }
    return { aims, forks, risky, invaders };
  }

  /** @param {number} side @param {number} square */
  #findMoves(side, square) {
    const piece = this.cells[square] & 15;
    if (piece === KING) return;
    if (this.attacks[1 - side][square]) {
      this.loss[square] = exchange(
        WORTH[piece],
        this.force[1 - side][square],
        this.force[side][square],
      );
    }
    for (const target of WAYS_OF[piece].flatMap((way) => this.#line(side, way, square))) {
      if (this.#isOpen(side, target)) this.#weighMove(side, square, target);
    }
  }

  /** @param {number} side @param {number} square @param {number} target */
  #weighMove(side, square, target) {
    let piece = this.cells[square] & 15;
    let like = LIKE[piece];
    const isSafe = this.#safeKinds(side, target, this.attacks[side][target] - 1) & like;
    if (!isSafe && WORTH[this.cells[target] & 15] < WORTH[piece]) return;
    this.havens[square] += 1;
    if (piece < GOLD && Math.min(rankFor(side, square), rankFor(side, target)) < 3) {
      this.promotes[square] = 1;
      if (piece !== BISHOP && piece !== ROOK) like |= 1 << GOLD;
      piece += 8;
    }
    const aim = this.#onOne[target] & (like * THRICE);
    this.aims[square] |= aim;
    this.forks[square] |= aim & this.#onTwo[target];
    if (isSafe && aim >> CHECK) this.#noteCheck(side, 0, piece, target);
  }

  /** @param {number} side @param {number} target */
  harriers(side, target) {
    const [other, piece] = [1 - side, this.cells[target] & 15];
    if (piece === PAWN || this.havens[target] > 2) return 0;
    const keen = this.attacks[side][target] ? CHEAPER[WORTH[piece] - 2] : 254;
    let found = 0;
    for (const way of WAYS) {
      const square = step(side, way, target);
      if (this.cells[square]) continue;
      const supporters = this.attacks[other][square];
      if (way === 0 && this.cells[step(side, 0, square)] === 16 * other + PAWN) {
        found |= (this.#safeKinds(other, square, supporters - 1) >> PAWN) & 1;
      }
      let kinds = keen & STEPPING[way] & this.held[other];
      if ((this.pawnFiles[other] >> fileOf(square)) & 1) kinds &= ~(1 << PAWN);
      found |= kinds & this.#safeKinds(other, square, supporters);
    }
    return found;
  }
}
