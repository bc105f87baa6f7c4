// The twin of nets/encoders/compiled/chess_portrait.py.

import { BITS, DIRECTIONS, union } from "../bitboards.js";
import {
  AROUND,
  BISHOP,
  each,
  forward,
  JUMPS,
  KING,
  KNIGHT,
  PAWN,
  QUEEN,
  RAYS,
  ROOK,
  ray,
  VALUE,
} from "./chess-board.js";
import { Threats } from "./chess-threats.js";
import { sum, upTo } from "./rows.js";
import { damped, grade, layOut, numeric, TokenRow } from "./token-row.js";

const SLOTS = 160;
const LIGHT_SQUARES = 0x55aa55aa55aa55aan;
const WORTH_CLASS = [0, 1, 2, 3, 3, 3, 4, 4, 4, 4];
// The bases of each family's digits, in the order of the net's table.
const FAMILIES = {
  place: [2, 6, 2, 64],
  toTheirKing: [2, 6, 15, 8],
  toOwnKing: [2, 7, 4],
  mobility: [2, 5, 12, 3, 2],
  structure: [2, 6, 3, 3, 3, 2],
  passer: [2, 6, 6, 4, 2],
  danger: [2, 6, 5, 2, 3, 3],
  chance: [2, 6, 6, 4, 3, 2],
  ring: [2, 3, 3, 3, 3, 2, 2],
  checks: [2, 4, 2, 2, 3, 3, 2],
  army: [2, 3, 3, 3, 3, 2],
  standoff: [5, 5, 3, 2, 2],
  evasions: [3, 3, 3],
};
const TABLE = layOut(FAMILIES);

/** @param {bigint} squares */
const count = (squares) => each(squares).length;
/** @param {number} pawns */
const classOf = (pawns) => WORTH_CLASS[Math.max(0, Math.min(pawns, 9))];
/** @param {number} one @param {number} other */
const across = (one, other) => Math.abs((one & 7) - (other & 7));
/** @param {number} one @param {number} other */
const distance = (one, other) => Math.max(across(one, other), Math.abs((one >> 3) - (other >> 3)));
/** @param {number} side @param {number} from @param {number} to */
const ranksOn = (side, from, to) => ((to >> 3) - (from >> 3)) * (1 - 2 * side);
/** @param {number} side @param {number} square */
const ahead = (side, square) => RAYS[2 + 4 * side][square];
/** @param {number} side @param {number} square */
const besideAndAhead = (side, square) =>
  (square & 7 ? ahead(side, square - 1) : 0n) | ((square & 7) < 7 ? ahead(side, square + 1) : 0n);

export class Portrait extends Threats {
  #row = new TokenRow(TABLE);
  #exchanges = [0, 1].map((side) => this.#sumUpExchanges(side));

  /** @param {bigint[][]} pieces @param {bigint} castling */
  constructor(pieces, castling) {
    super(pieces);
    this.#describeWhole();
    for (const side of [0, 1]) {
      this.#describeKing(side, castling);
      this.#describeArmy(side);
    }
    this.row = this.#row.filled(SLOTS);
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

  #describeWhole() {
    const { best, worst, second, taker, victim } = this.#exchanges[0];
    const worth = this.pieces.map((kinds) => upTo(KING).map((x) => VALUE[x] * count(kinds[x])));
    const lead = sum(worth[0]) - sum(worth[1]);
    const officers = sum(worth.flatMap((kinds) => kinds.slice(KNIGHT)));
    let [meets, checks] = [false, false];
    if (best) {
      const prey = this.prey[taker];
      const attacks = this.attacksFrom(0, this.kind[taker], prey, this.occupied ^ BITS[taker]);
      meets = taker === victim || this.hunters[victim] === BITS[prey];
      checks = Boolean(attacks & this.pieces[1][KING] || this.discoveringCheck & BITS[taker]);
    }
    this.#row.emit(
      "standoff",
      ...[best, worst, second].map(classOf),
      meets || checks,
      this.checkers,
    );
    let settled = lead + Math.max(best - (best && !meets && !checks ? worst : second), -second);
    if (this.checkers) {
      settled = lead + (best || -worst);
      this.#describeEvasions();
    }
    const leads = [lead, lead + best, settled];
    const bishops = this.pieces[0][BISHOP] | this.pieces[1][BISHOP];
    this.#row.add(
      ...leads.map((x) => x / 4),
      ...leads.map((x) => (2 * x) / (Math.abs(x) + 2)),
      officers / 30 - 1,
      this.checkers,
      meets,
      checks,
      distance(this.king[0], this.king[1]) / 3 - 1.5,
      count(bishops & LIGHT_SQUARES) === 1 && this.pieces.every((x) => count(x[BISHOP]) === 1),
    );
  }

  /** @param {number} side */
  #blockers(side) {
    return this.pushes[side] | union(this.byKind[side].slice(KNIGHT, KING));
  }

  #describeEvasions() {
    const safe = union(this.safeReach[0].slice(0, KING));
    const [takes, blocks] = [this.answers & this.checkers, this.answers & ~this.checkers];
    this.#row.emit(
      "evasions",
      count(this.havens[this.king[0]]),
      grade(takes & this.byArmy[0], takes & safe),
      grade(blocks & this.#blockers(0), blocks & safe),
    );
  }

  /** @param {number} side @param {bigint} castling */
  #describeKing(side, castling) {
    const [other, king] = [1 - side, this.king[side]];
    const [ring, flights] = [AROUND[king], this.havens[king]];
    for (const square of each(ring)) {
      const bit = BITS[square];
      this.#row.emit(
        "ring",
        side,
        ranksOn(side, king, square) + 1,
        ((square & 7) - (king & 7)) * (king & 4 ? 1 : -1) + 1,
        grade(bit & this.occupied, bit & this.own[other]),
        grade(bit & this.guarded[other], bit & this.twice[other]),
        bit & this.byKind[other][QUEEN],
        bit & this.byArmy[side],
      );
    }
    const lines = DIRECTIONS.map((direction) => ray(direction, king, this.occupied));
    const [straight, diagonal] = [0, 1].map((odd) => union(lines.filter((_, x) => x % 2 === odd)));
    const stops = this.occupied | this.#blockers(side);
    const close = union(DIRECTIONS.map((direction) => ray(direction, king, stops)));
    const safe = this.safeReach[other];
    const [byQueen, byRook] = [safe[QUEEN] & (straight | diagonal), safe[ROOK] & straight];
    const [byBishop, byKnight] = [safe[BISHOP] & diagonal, safe[KNIGHT] & JUMPS[king]];
    const [along, aslant] = [byRook | (byQueen & straight), byBishop | (byQueen & diagonal)];
    const [rank, file] = [0, 2].map((x) => RAYS[x][king] | RAYS[x + 4][king]);
    this.#row.emit(
      "checks",
      side,
      count(flights),
      [rank, file].some((line) => along & line && !(flights & ~line)),
      byQueen & ring,
      grade(along, along & close),
      grade(aslant, aslant & close),
      byKnight,
    );
    const sliders = this.byKind[other][QUEEN] | this.byKind[other][ROOK];
    const risky = sliders & straight & ~this.own[other] & ~along;
    const pressed = ring & this.byArmy[other];
    const sets = [flights, byQueen, byRook, byBishop | byKnight, risky, pressed];
    sets.push(ring & this.twice[other], pressed & ~this.byArmy[side]);
    this.#row.add(
      ...sets.map(count).map(damped),
      !(flights & ~rank) && risky & rank,
      count(castling & this.own[side]) / 2,
    );
  }

  /** @param {number} side */
  #describeArmy(side) {
    const [other, own, pieces] = [1 - side, this.own[side], this.pieces[side]];
    const counts = pieces.slice(0, KING).map(count);
    this.#row.emit("army", side, ...counts);
    const zone = AROUND[this.king[other]] | forward(other, AROUND[this.king[other]]);
    let [mobility, attackers, fork, tempi, stuck, overloaded, furthest] = [0, 0, 0, 0, 0, 0, 0];
    for (const square of each(own)) {
      const [kind, havens] = [this.kind[square], this.havens[square]];
      this.#describePlace(side, square);
      if (kind === PAWN) furthest = Math.max(furthest, this.#describePawn(side, square));
      else {
        this.#describeMobility(side, square);
        mobility += count(havens);
      }
      if (PAWN < kind && kind < KING && this.attacks[square] & zone) {
        attackers += kind === QUEEN ? 2 : 1;
      }
      if (!havens) stuck = Math.max(stuck, this.loss[square]);
      const size = this.forkSize(side, square);
      fork = Math.max(fork, size);
      tempi += numeric(havens & this.onOne[side][kind][1]);
      overloaded += numeric(this.#describeTactics(side, square, size) >= 2);
    }
    const loose = own & ~(this.attacked[side] | pieces[PAWN] | pieces[KING]);
    const { best, worst, second } = this.#exchanges[side];
    this.#row.add(
      ...counts.map((many, kind) => many / (kind === PAWN ? 4 : 1.5)),
      ...[best, worst, second, stuck, attackers, tempi, overloaded].map(damped),
      ...[loose, own & this.shields, own & this.discoverers].map(count).map(damped),
      own & this.discoveringCheck,
      fork / 2,
      mobility / 15,
      furthest ** 2 / 25,
      count(this.attacked[side] & ~this.attacked[other]) / 16,
    );
  }

  /** @param {number} side @param {number} square */
  #describePlace(side, square) {
    const [kind, ours, theirs] = [this.kind[square], this.king[side], this.king[1 - side]];
    this.#row.emit(
      "place",
      side,
      kind,
      (ours ^ theirs) & 4,
      square ^ (56 * side) ^ (ours & 4 ? 0 : 7),
    );
    this.#row.emit(
      "toTheirKing",
      side,
      kind,
      ranksOn(side, square, theirs) + 7,
      across(square, theirs),
    );
    if (kind === PAWN && distance(square, ours) <= 3) {
      this.#row.emit("toOwnKing", side, ranksOn(side, ours, square) + 3, across(square, ours));
    }
  }

  /** @param {number} side @param {number} square */
  #describeMobility(side, square) {
    const [kind, bit, pawns] = [this.kind[square], BITS[square], this.pieces[side][PAWN]];
    const colour = bit & LIGHT_SQUARES ? LIGHT_SQUARES : ~LIGHT_SQUARES;
    let isPlaced = !(ahead(side, square) & pawns);
    if (kind === KNIGHT) isPlaced = !(besideAndAhead(side, square) & this.pieces[1 - side][PAWN]);
    if (kind === BISHOP) isPlaced = count(pawns & colour) <= count(pawns & ~colour);
    const room = count(this.havens[square]) >> numeric(kind === QUEEN);
    const cover = grade(bit & this.attacked[side], bit & this.byKind[side][PAWN]);
    this.#row.emit("mobility", side, kind - 1, room, cover, isPlaced);
  }

  /** @param {number} side @param {number} square */
  #describePawn(side, square) {
    const [other, rank, next] = [1 - side, (square >> 3) ^ (7 * side), square + 8 - 16 * side];
    const [ours, theirs] = [this.pieces[side][PAWN], this.pieces[other][PAWN]];
    const [file, behind] = [ahead(side, square), besideAndAhead(other, next)];
    const isPassed = !((file | besideAndAhead(side, square)) & theirs);
    this.#row.emit(
      "structure",
      side,
      rank - 1,
      grade(!(file & theirs), isPassed),
      BITS[next] & this.occupied ? 2 : !(BITS[next] & this.havens[square]),
      grade(behind & ours, behind & ours & AROUND[square]),
      file & ours,
    );
    if (!isPassed) return 0;
    const queening = (square & 7) + 56 * other;
    this.#row.emit(
      "passer",
      side,
      rank - 1,
      distance(this.king[other], queening) - Math.min(5, 7 - rank) - side + 4,
      distance(this.king[side], next) - 1,
      this.own[other] & ~(theirs | this.pieces[other][KING]),
    );
    return rank;
  }

  /** @param {number} side @param {number} square @param {number} fork */
  #describeTactics(side, square, fork) {
    const [kind, bit, attacked] = [this.kind[square], BITS[square], this.attacked[1 - side]];
    const [gain, loss] = [this.gain[square], this.loss[square]];
    const charges = this.own[side] & ~this.pieces[side][KING] & ~this.twice[side];
    const duties = count(this.attacks[square] & charges & attacked);
    if (duties || bit & (attacked | this.shields)) {
      const pin = this.pinner[square] ? 2 : bit & this.shields;
      this.#row.emit("danger", side, kind, classOf(loss), this.havens[square], pin, duties);
    }
    if (gain >= 0 || fork || bit & this.discoverers) {
      const discovery = grade(bit & this.discoverers, bit & this.discoveringCheck);
      this.#row.emit(
        "chance",
        side,
        kind,
        gain < 0 ? 0 : 1 + classOf(gain),
        fork,
        discovery,
        loss > 0,
      );
    }
    return duties;
  }
}
