// The twin of nets/encoders/compiled/chess_portrait.py.

import { BITS, count, each } from "../bitboards.js";
import { AROUND, BISHOP, forward, KING, KNIGHT, PAWN, QUEEN, VALUE } from "./chess-board.js";
import { Kings } from "./chess-kings.js";
import { across, ahead, besideAndAhead, distance, ranksOn } from "./chess-pawns.js";
import { classOf } from "./chess-tactics.js";
import { sum, upTo } from "./rows.js";
import { damped, grade, numeric } from "./token-row.js";

const SLOTS = 160;
const LIGHT_SQUARES = 0x55aa55aa55aa55aan;

export class Portrait extends Kings {
  #fork = [0, 0];

  /** @param {bigint[][]} pieces @param {bigint} castling */
  constructor(pieces, castling) {
    super(pieces);
    for (const side of [0, 1]) {
      this.describeKing(side, castling);
      this.describeCaptures(side);
    }
    for (const side of [0, 1]) this.#describeArmy(side);
    this.#describeWhole();
    this.#describeInitiative();
    this.describeFiles();
    this.row = this.sketch.filled(SLOTS);
  }

  /** @param {number} side */
  #menace(side) {
    const won = Math.max(this.combination[side], this.discovery[side], this.trap[side]);
    return this.cornered[1 - side] ? 3 : Math.max(classOf(won), this.#fork[side]);
  }

  #describeInitiative() {
    const classes = [this.balance[0], this.exchanges[0].worst].map(classOf);
    this.sketch.emit(
      "initiative",
      ...classes,
      this.checkers ? 0 : this.#menace(0),
      this.#menace(1),
    );
    for (const side of [0, 1]) {
      this.sketch.add(
        ...[this.combination, this.discovery, this.trap].map((x) => damped(x[side])),
        this.royalFork[side] / 2,
        damped(Math.max(0, this.balance[side])),
      );
    }
  }

  #describeWhole() {
    const { best, worst, second, taker, victim } = this.exchanges[0];
    const worth = this.pieces.map((kinds) => upTo(KING).map((x) => VALUE[x] * count(kinds[x])));
    const lead = sum(worth[0]) - sum(worth[1]);
    const officers = sum(worth.flatMap((kinds) => kinds.slice(KNIGHT)));
    let [meets, checks] = [false, false];
    if (best) {
      const prey = this.prey[taker];
      meets = taker === victim || this.hunters[victim] === BITS[prey];
      checks = Boolean(
        this.checking[0][this.kind[taker]] & BITS[prey] || this.discoveringCheck & BITS[taker],
      );
    }
    this.sketch.emit(
      "standoff",
      ...[best, worst, second].map(classOf),
      meets || checks,
      this.checkers,
    );
    let settled = lead + Math.max(best - (best && !meets && !checks ? worst : second), -second);
    if (this.checkers) {
      settled = lead + (best || -worst);
      this.describeEvasions();
    }
    const leads = [lead, lead + best, settled];
    const bishops = this.pieces[0][BISHOP] | this.pieces[1][BISHOP];
    const netted = lead + Math.max(this.balance[0], -(this.checkers ? worst : second));
    this.sketch.add(
      netted / 4,
      (2 * netted) / (Math.abs(netted) + 2),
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
  #describeArmy(side) {
    const [other, own, pieces] = [1 - side, this.own[side], this.pieces[side]];
    const counts = pieces.slice(0, KING).map(count);
    this.sketch.emit("army", side, ...counts);
    const zone = AROUND[this.king[other]] | forward(other, AROUND[this.king[other]]);
    let [mobility, attackers, fork, tempi, stuck, overloaded, furthest] = [0, 0, 0, 0, 0, 0, 0];
    for (const square of each(own)) {
      const [kind, havens] = [this.kind[square], this.havens[square]];
      this.#describePlace(side, square);
      if (kind === PAWN) furthest = Math.max(furthest, this.describePawn(side, square));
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
      overloaded += numeric(this.burdens[square].second > 0);
      this.describeTactics(side, square, size);
    }
    this.#fork[side] = fork;
    const loose = own & ~(this.attacked[side] | pieces[PAWN] | pieces[KING]);
    const { best, worst, second } = this.exchanges[side];
    this.sketch.add(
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
    this.sketch.emit(
      "place",
      side,
      kind,
      (ours ^ theirs) & 4,
      square ^ (56 * side) ^ (ours & 4 ? 0 : 7),
    );
    if (kind !== PAWN || distance(square, theirs) <= 3) {
      this.sketch.emit(
        "toTheirKing",
        side,
        kind,
        ranksOn(side, square, theirs) + 3,
        across(square, theirs),
      );
    }
    if (kind !== KING && distance(square, ours) <= (kind === PAWN ? 3 : 2)) {
      this.sketch.emit(
        "toOwnKing",
        side,
        kind,
        ranksOn(side, ours, square) + 3,
        across(square, ours),
      );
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
    this.sketch.emit("mobility", side, kind - 1, room, cover, isPlaced);
  }
}
