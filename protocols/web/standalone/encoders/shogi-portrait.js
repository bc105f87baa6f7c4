// The twin of nets/encoders/compiled/shogi_portrait.py.

import { sum, upTo } from "./rows.js";
import { BISHOP, fileOf, GOLD, KING, OFF_BOARD, PAWN, ROOK } from "./shogi-geometry.js";
import {
  bits,
  CASTE,
  CHECK,
  distance,
  KINDS,
  LARGE,
  least,
  rankFor,
  step,
  THRICE,
  Threats,
  WORTH,
} from "./shogi-threats.js";
import { damped, grade, layOut, TokenRow } from "./token-row.js";

const SLOTS = 192;
const TABLE = layOut({
  place: [22, 81, 3],
  toTheirKing: [22, 13, 7],
  toOwnKing: [22, 7, 5, 2],
  pair: [22, 22, 3],
  danger: [22, 4, 5, 2, 2],
  trap: [22, 3, 3, 2],
  breach: [2, 4, 4, 3, 3, 2],
  mobility: [22, 10, 2, 3],
  chance: [22, 3, 3, 2, 2, 2],
  ring: [2, 5, 3, 4, 3, 2],
  outerRing: [2, 5, 3, 3, 3],
  hand: [2, 7, 5, 4],
  drop: [2, 7, 3, 3, 2],
  dropCheck: [2, 7, 3, 4, 2],
  file: [2, 9, 3, 2, 3],
  siege: [2, 4, 4, 4, 4, 2],
  standoff: [5, 5, 3, 2, 2, 2],
  checker: [5, 4, 3, 4],
});
export const SORT = [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 9, 10, 0];
const MATERIAL = [0, 1, 3, 4, 5, 8, 10, 6, 0, 7, 6, 6, 6, 11, 13, 0];
const LOSS_CLASS = [0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4];

/** @param {number} aim */
const size = (aim) => ((aim >> LARGE) & 255 ? 2 : Number((aim & 255) !== 0));
/** @param {number} way */
export const mirrored = (way) => Math.min(way, 8 - way);

export class Portrait extends Threats {
  #row = new TokenRow(TABLE);
  #pressure = [0, 0];
  #trapped = [0, 0];

  /** @param {number[]} cells @param {number[][]} hands */
  constructor(cells, hands) {
    super(cells, hands);
    for (const side of [0, 1]) this.#describeKing(side);
    const losses = [0, 1].map((side) => {
      this.#describeHand(side);
      return this.#describeArmy(side);
    });
    this.#describeWhole(losses[0], losses[1][0]);
    for (const side of [0, 1]) for (const at of this.men[side]) this.#describeNeighbours(side, at);
    this.row = this.#row.filled(SLOTS);
  }

  /** @param {number} side */
  #fewestLeaks(side) {
    return Math.min(...this.leaks[side].filter((_, kind) => !kind || this.hands[side][kind]));
  }

  /** @param {number} side @param {number} square */
  #who(side, square) {
    return 11 * side + SORT[this.cells[square] & 15];
  }

  /** @param {number[]} losses @param {number} gain */
  #describeWhole([worst, second], gain) {
    const [ours, theirs] = this.men.map(
      (men, side) =>
        sum(men.map((at) => MATERIAL[this.cells[at] & 15])) +
        sum(KINDS.map((kind) => this.hands[side][kind] * MATERIAL[kind])),
    );
    const [lead, king, behind] = [ours - theirs, this.king[0], this.behindKing[0]];
    const isInCheck = this.attacks[1][king] > 0;
    const classes = [gain, worst, second].map((x) => LOSS_CLASS[x]);
    this.#row.emit("standoff", ...classes, isInCheck, !this.#fewestLeaks(0), !this.#fewestLeaks(1));
    if (isInCheck) {
      const [checker, blocks] = [
        least(this.force[1][king]),
        grade(behind > 0, behind > 0 && this.held[0] > 0),
      ];
      this.#row.emit("checker", checker, bits(this.flights[0]), blocks, bits(this.held[1] & ~2));
    }
    const settled = lead + 2 * Math.max(gain - (gain || isInCheck ? worst : second), -second);
    const leads = [lead, lead + 2 * gain, settled];
    this.#row.add(...leads.map((x) => x / 16));
    this.#row.add(...leads.slice(1).map((x) => (2 * x) / (Math.abs(x) + 12)), isInCheck);
  }

  /** @param {number} side */
  #describeKing(side) {
    const [theirs, ours] = [this.attacks[1 - side], this.attacks[side]];
    const content = (/** @type {number} */ at) =>
      this.cells[at] && 1 + ((this.cells[at] >> 4) ^ side);
    let [pressure, holes] = [0, 0];
    for (const [way, near] of this.rings[side].entries()) {
      if (near === OFF_BOARD) continue;
      pressure += theirs[near];
      holes += Number(theirs[near] >= ours[near]);
      const isArmed = this.held[1 - side] & ~2;
      this.#row.emit(
        "ring",
        side,
        mirrored(way),
        content(near),
        theirs[near],
        ours[near] - 1,
        isArmed,
      );
      const far = step(side, way, near);
      if (theirs[far])
        this.#row.emit("outerRing", side, mirrored(way), content(far), theirs[far] - 1, ours[far]);
    }
    this.#pressure[side] = pressure + holes;
    const [hand, flights, leaks] = [
      this.hands[1 - side],
      bits(this.flights[side]),
      this.#fewestLeaks(1 - side),
    ];
    const officers = sum(hand.slice(PAWN + 1));
    this.#row.emit("siege", side, leaks, flights, holes, (officers + 1) >> 1, hand[GOLD]);
    this.#row.add(...[flights, pressure, holes, officers, holes * officers].map(damped));
    this.#row.add(!leaks, 1 - leaks / 3, (8 - rankFor(side, this.king[side])) / 3);
  }

  /** @param {number} side */
  #describeHand(side) {
    const [hand, { aims, forks, risky, invaders }] = [this.hands[side], this.drops[side]];
    for (const kind of KINDS) {
      const [count, leaks] = [hand[kind], this.leaks[side][kind]];
      const [aim, fork] = [aims, forks].map((x) => x & (THRICE << kind));
      this.#row.add(damped(count));
      if (count)
        this.#row.emit("hand", side, kind - 1, count - 1, Math.ceil(this.#pressure[1 - side] / 3));
      if (count || fork) this.#row.emit("drop", side, kind - 1, size(fork), size(aim), count);
      if ((count && (risky >> kind) & 1) || !leaks) {
        const checks = aim >> CHECK > 0;
        this.#row.emit(
          "dropCheck",
          side,
          kind - 1,
          grade(checks, checks && fork > 0),
          leaks,
          count,
        );
      }
    }
    const held = this.held[side] * THRICE;
    this.#row.add(size(forks & held) / 2, damped(bits((aims & held) >> CHECK)));
    this.#row.add(damped(hand[BISHOP] + hand[ROOK] ? invaders : 0));
    for (const file of upTo(9)) {
      const [ours, theirs] = [side, 1 - side].map((x) => (this.pawnFiles[x] >> file) & 1);
      const away = Math.abs(fileOf(this.king[1 - side]) - file);
      if (!ours) this.#row.emit("file", side, side ? 8 - file : file, hand[PAWN], theirs, away);
    }
  }

  /** Gives the side's two worst losses. @param {number} side */
  #describeArmy(side) {
    const men = this.men[side];
    for (const square of men) {
      this.#describePlace(side, square);
      if ((this.cells[square] & 15) !== KING) this.#describeTactics(side, square);
    }
    const [worst, second] = [...men.map((at) => this.loss[at]), 0, 0].sort((a, b) => b - a);
    const total = (/** @type {(at: number, piece: number) => number | boolean} */ of) =>
      sum(men.map((at) => of(at, this.cells[at] & 15)));
    const amounts = [
      worst,
      second,
      Math.max(0, ...men.map((at) => (this.havens[at] ? 0 : this.loss[at]))),
      this.#trapped[side],
      total((at) => this.aims[at] >> CHECK > 0),
      total((at) => this.promotes[at]),
      total((at, piece) => piece > PAWN && piece !== KING && !this.attacks[side][at]),
    ];
    this.#row.add(worst / 5, ...amounts.map(damped));
    this.#row.add(total((at, piece) => (CASTE[piece] === 3 ? this.havens[at] : 0)) / 12);
    this.#row.add(size(men.reduce((all, at) => all | this.forks[at], 0)) / 2);
    this.#row.add(men.length / 6 - 3, this.drops[side].invaders / 8);
    return [worst, second];
  }

  /** @param {number} side @param {number} square */
  #describePlace(side, square) {
    const [piece, who, file] = [
      this.cells[square] & 15,
      this.#who(side, square),
      fileOf(this.king[side]),
    ];
    this.#row.emit(
      "place",
      who,
      side ? 80 - square : square,
      Math.floor((side ? 8 - file : file) / 3),
    );
    const [theirs, ours] = [this.king[1 - side], this.king[side]].map((king) => ({
      across: Math.abs(fileOf(square) - fileOf(king)),
      up: rankFor(side, square) - rankFor(side, king),
    }));
    if (Math.max(theirs.across, theirs.up) <= 4 || CASTE[piece] >= 3) {
      this.#row.emit("toTheirKing", who, theirs.up + 4, theirs.across);
    }
    if (piece !== KING && Math.abs(ours.up) <= 3 && ours.across <= (piece === PAWN ? 1 : 4)) {
      this.#row.emit("toOwnKing", who, ours.up + 3, ours.across, this.#pressure[side] > 1);
    }
  }

  /** @param {number} side @param {number} square */
  #describeTactics(side, square) {
    const [who, defenders] = [this.#who(side, square), this.attacks[side][square]];
    const [loss, havens, pinned] = [this.loss[square], this.havens[square], this.pinned[square]];
    const [aims, promotes, piece] = [
      this.aims[square],
      this.promotes[square],
      this.cells[square] & 15,
    ];
    if (this.attacks[1 - side][square]) {
      const hunter = least(this.force[1 - side][square]);
      this.#row.emit("danger", who, LOSS_CLASS[loss] - Number(loss > 4), hunter, defenders, havens);
      const away = distance(square, this.king[side]);
      if (away <= 2) {
        const counts = [this.attacks[1 - side][square], defenders, away].map((x) => x - 1);
        this.#row.emit("breach", side, CASTE[piece], hunter, ...counts);
      }
    }
    const hunters = this.harriers(side, square);
    if (hunters) {
      const byPawn = grade((hunters >> PAWN) & 1, hunters & 1);
      this.#row.emit("trap", who, byPawn, havens, defenders);
      if (!havens) this.#trapped[side] = Math.max(this.#trapped[side], WORTH[piece]);
    }
    if (CASTE[piece] >= 2 || !defenders || pinned) {
      this.#row.emit("mobility", who, havens, defenders, pinned);
    }
    if (aims || promotes) {
      this.#row.emit(
        "chance",
        who,
        size(aims),
        size(this.forks[square]),
        aims >> CHECK,
        promotes,
        loss,
      );
    }
  }

  /** @param {number} side @param {number} square */
  #describeNeighbours(side, square) {
    for (const way of [7, 0, 1, 2]) {
      const beside = step(side, way, square);
      const cell = this.cells[beside];
      const isPawnChain = (cell & 15) === PAWN && cell === this.cells[square];
      if (!cell || beside === OFF_BOARD || isPawnChain) continue;
      this.#row.emit(
        "pair",
        this.#who(side, square),
        this.#who((cell >> 4) ^ side, beside),
        mirrored(way),
      );
    }
  }
}
