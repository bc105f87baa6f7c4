// The twin of nets/encoders/compiled/chess_tactics.py.

import { BITS, count, each, lowest, several, union } from "../bitboards.js";
import { KING, KNIGHT, PAWN, QUEEN, reach, VALUE } from "./chess-board.js";
import { TABLE } from "./chess-families.js";
import { Threats } from "./chess-threats.js";
import { upTo } from "./rows.js";
import { grade, TokenRow } from "./token-row.js";

const WORTH_CLASS = [0, 1, 2, 3, 3, 3, 4, 4, 4, 4];

/** @param {number} pawns */
export const classOf = (pawns) => WORTH_CLASS[Math.max(0, Math.min(pawns, 9))];

export class Tactics extends Threats {
  sketch = new TokenRow(TABLE);
  exchanges = [0, 1].map((side) => this.#sumUpExchanges(side));
  burdens = upTo(64).map(() => ({ most: 0, charge: 0, second: 0 }));
  checking = [0, 1].map((side) =>
    upTo(6).map((kind) =>
      kind === KING ? 0n : reach(1 - side, kind, this.king[1 - side], this.occupied),
    ),
  );
  balance = [-9, -9];
  combination = [0, 0];
  discovery = [0, 0];
  trap = [0, 0];
  royalFork = [0, 0];

  /** @param {bigint[][]} pieces */
  constructor(pieces) {
    super(pieces);
    for (const side of [0, 1]) this.#findBurdens(side);
  }

  /** @param {number} side */
  #sumUpExchanges(side) {
    let [best, worst, second, taker, victim] = [0, 0, 0, this.king[side], this.king[side]];
    for (const square of each(this.own[side])) {
      const [gain, loss] = [this.gain[square], this.loss[square]];
      if (gain > best) [best, taker] = [gain, square];
      second = Math.max(second, Math.min(loss, worst));
      if (loss > worst) [worst, victim] = [loss, square];
    }
    return { best, worst, second, taker, victim };
  }

  /** @param {number} side @param {number} target */
  #attackers(side, target) {
    return union(each(this.own[side]).map((x) => (this.attacks[x] & BITS[target] ? BITS[x] : 0n)));
  }

  /** @param {number} side */
  #findBurdens(side) {
    for (const target of each(
      this.own[side] & this.attacked[1 - side] & ~this.pieces[side][KING],
    )) {
      for (const guard of each(this.#attackers(side, target))) {
        const without = this.occupied ^ BITS[guard];
        const burden = this.retaken(1 - side, target, VALUE[this.kind[target]], without);
        if (burden <= this.loss[target]) continue;
        const known = this.burdens[guard];
        known.second = Math.max(known.second, Math.min(burden, known.most));
        if (burden > known.most) [known.most, known.charge] = [burden, target];
      }
    }
  }

  /** @param {number} side @param {number} guard @param {bigint} traded */
  #abandoned(side, guard, traded) {
    const { most, charge, second } = this.burdens[guard];
    if (!most) return 0;
    return BITS[charge] & traded || !(this.#attackers(1 - side, charge) & ~traded) ? second : most;
  }

  /** @param {number} side @param {number} taker @param {number} prey */
  #followUp(side, taker, prey) {
    const [traded, guards] = [BITS[taker] | BITS[prey], this.#attackers(1 - side, prey)];
    const removed = this.#abandoned(1 - side, prey, traded);
    if (!guards || several(guards)) return removed;
    return Math.max(removed, this.#abandoned(1 - side, lowest(guards), traded));
  }

  /** @param {number} side @param {number} taker @param {number} prey */
  #leftHanging(side, taker, prey) {
    const { worst, second, victim } = this.exchanges[side];
    const isMet = taker === victim || this.hunters[victim] === BITS[prey];
    return Math.max(isMet ? second : worst, this.#abandoned(side, taker, BITS[taker] | BITS[prey]));
  }

  /** @param {number} side */
  describeCaptures(side) {
    const other = 1 - side;
    let best;
    for (const taker of each(this.own[side])) {
      const kind = this.kind[taker];
      let targets = this.attacks[taker] & this.own[other] & ~this.pieces[other][KING];
      if (kind === KING) targets &= ~this.guarded[other];
      else if (side === 0) targets &= this.answers;
      for (const prey of each(targets)) {
        const [gain, prize] = [this.exchange(taker, prey, side), VALUE[this.kind[prey]]];
        const followUp = gain < prize ? this.#followUp(side, taker, prey) : 0;
        const checks =
          this.discoveringCheck & BITS[taker] || this.checking[side][kind] & BITS[prey];
        if (gain + followUp < -2 && !checks) continue;
        this.sketch.emit("capture", side, kind, this.kind[prey], gain + 1, followUp, checks);
        if (followUp) this.combination[side] = Math.max(this.combination[side], gain + followUp);
        const left = this.#leftHanging(side, taker, prey);
        const balance = Math.min(gain + followUp, prize - (checks ? 0 : left));
        if (balance <= this.balance[side]) continue;
        this.balance[side] = balance;
        best = [3 + classOf(balance) - classOf(-balance), classOf(left), gain < prize, checks];
      }
    }
    if (best) this.sketch.emit("bestCapture", side, ...best);
  }

  /** @param {number} side @param {number} square */
  #discovered(side, square) {
    const [kind, prize, havens] = [this.kind[square], this.veiled[square], this.havens[square]];
    const [attacks, prey] = [this.attacks[square], this.prey[square]];
    const moves = kind === PAWN || kind === KING ? havens : attacks & ~this.own[side];
    const [threats, checks] = [this.onOne[side][kind][1], this.checking[side][kind]];
    if (this.discoveringCheck & BITS[square]) {
      const within = upTo(KING).filter((x) => attacks & this.pieces[1 - side][x]);
      return Math.max(moves & threats ? 3 : 1, ...within.map((x) => VALUE[x]));
    }
    if (havens & checks) return prize;
    const takes = this.gain[square] >= 0 && this.occupied & BITS[prey];
    return Math.max(
      moves & checks ? prize - VALUE[kind] : 0,
      havens & threats ? Math.min(prize, 3) : 0,
      takes ? Math.min(prize, VALUE[this.kind[prey]]) : 0,
    );
  }

  /** @param {number} side @param {number} target */
  #describeTrap(side, target) {
    const other = 1 - side;
    let [fewest, hunter] = [4, PAWN];
    for (const kind of upTo(QUEEN)) {
      if (this.prize(other, kind, target) < 2) continue;
      for (const square of each(
        this.safeReach[other][kind] & reach(side, kind, target, this.occupied),
      )) {
        const covered = reach(other, kind, square, this.occupied ^ BITS[target]) | BITS[square];
        const left = Math.min(3, count(this.havens[target] & ~covered));
        if (left < fewest) [fewest, hunter] = [left, kind];
      }
    }
    if (fewest === 4) return;
    if (!fewest) this.trap[other] = Math.max(this.trap[other], this.prize(other, hunter, target));
    const isAdvanced = ((target >> 3) ^ (7 * side)) >= 3;
    this.sketch.emit("trap", side, this.kind[target] - KNIGHT, hunter, fewest, isAdvanced);
  }

  /** @param {number} side @param {number} square @param {number} fork */
  describeTactics(side, square, fork) {
    const [kind, bit, havens] = [this.kind[square], BITS[square], this.havens[square]];
    const [burden, loss] = [this.burdens[square].most, this.loss[square]];
    if (burden || bit & (this.attacked[1 - side] | this.shields)) {
      const pin = this.pinner[square] ? 2 : bit & this.shields;
      this.sketch.emit("danger", side, kind, classOf(loss), havens, pin, burden);
    }
    const discovered = bit & this.discoverers ? this.#discovered(side, square) : -1;
    this.discovery[side] = Math.max(this.discovery[side], discovered);
    const checks = havens & this.checking[side][kind];
    const royal = fork > 0 && checks & this.onTwo[side][kind][fork - 1];
    if (royal) this.royalFork[side] = Math.max(this.royalFork[side], fork);
    if (fork || discovered >= 0 || havens & this.onOne[side][kind][1]) {
      const discovery = grade(discovered >= 0, discovered >= 2);
      this.sketch.emit("chance", side, kind, discovery, fork, grade(checks, royal), loss > 0);
    }
    if (PAWN < kind && kind < KING) this.#describeTrap(side, square);
  }
}
