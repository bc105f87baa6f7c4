// The twin of nets/encoders/compiled/chess_kings.py.

import { BITS, count, DIRECTIONS, each, union } from "../bitboards.js";
import {
  AROUND,
  BISHOP,
  JUMPS,
  KING,
  KNIGHT,
  QUEEN,
  RAYS,
  ROOK,
  ray,
  reach,
} from "./chess-board.js";
import { Pawns, ranksOn } from "./chess-pawns.js";
import { damped, grade } from "./token-row.js";

export class Kings extends Pawns {
  cornered = [false, false];

  /** @param {number} side */
  #blockers(side) {
    return this.pushes[side] | union(this.byKind[side].slice(KNIGHT, KING));
  }

  describeEvasions() {
    const safe = union(this.safeReach[0].slice(0, KING));
    const [takes, blocks] = [this.answers & this.checkers, this.answers & ~this.checkers];
    this.sketch.emit(
      "evasions",
      count(this.havens[this.king[0]]),
      grade(takes & this.byArmy[0], takes & safe),
      grade(blocks & this.#blockers(0), blocks & safe),
    );
  }

  /** @param {number} side @param {bigint} castling */
  describeKing(side, castling) {
    const [other, king] = [1 - side, this.king[side]];
    const [ring, flights] = [AROUND[king], this.havens[king]];
    for (const square of each(ring)) {
      const bit = BITS[square];
      this.sketch.emit(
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
    const [straight, diagonal] = [this.checking[other][ROOK], this.checking[other][BISHOP]];
    const stops = this.occupied | this.#blockers(side);
    const close = union(DIRECTIONS.map((direction) => ray(direction, king, stops)));
    const safe = this.safeReach[other];
    const [byQueen, byRook] = [safe[QUEEN] & (straight | diagonal), safe[ROOK] & straight];
    const [byBishop, byKnight] = [safe[BISHOP] & diagonal, safe[KNIGHT] & JUMPS[king]];
    const [along, aslant] = [byRook | (byQueen & straight), byBishop | (byQueen & diagonal)];
    const [rank, file] = [0, 2].map((x) => RAYS[x][king] | RAYS[x + 4][king]);
    this.sketch.emit(
      "checks",
      side,
      count(flights),
      [rank, file].some((line) => along & line && !(flights & ~line)),
      byQueen & ring,
      grade(along, along & close),
      grade(aslant, aslant & close),
      byKnight,
    );
    this.#describeTightestCheck(side, close);
    this.#describeShelter(side);
    const sliders = this.byKind[other][QUEEN] | this.byKind[other][ROOK];
    const risky = sliders & straight & ~this.own[other] & ~along;
    const pressed = ring & this.byArmy[other];
    const sets = [flights, byQueen, byRook, byBishop | byKnight, risky, pressed];
    sets.push(ring & this.twice[other], pressed & ~this.byArmy[side]);
    this.sketch.add(
      ...sets.map(count).map(damped),
      !(flights & ~rank) && risky & rank,
      count(castling & this.own[side]) / 2,
    );
  }

  /** @param {number} side @param {bigint} close */
  #describeTightestCheck(side, close) {
    const [other, king] = [1 - side, this.king[side]];
    let [fewest, checker] = [6, KNIGHT];
    for (let kind = KNIGHT; kind < KING; kind++) {
      const checks = this.safeReach[other][kind] & this.checking[other][kind];
      for (const square of each(checks & ~this.byArmy[side])) {
        const covered = reach(other, kind, square, this.occupied ^ BITS[king]) | BITS[square];
        const canBlock = kind !== KNIGHT && !(close & BITS[square]);
        const answers = 2 * Math.min(2, count(this.havens[king] & ~covered)) + Number(canBlock);
        if (answers < fewest) [fewest, checker] = [answers, kind];
      }
    }
    this.cornered[side] = !fewest;
    this.sketch.add(!fewest, 1 - fewest / 6);
    if (fewest === 6) return;
    const pressed = count(AROUND[king] & this.byArmy[other]);
    this.sketch.emit("mate", side, checker - KNIGHT, fewest, pressed);
  }

  /** @param {number} side */
  #describeShelter(side) {
    const [king, file] = [this.king[side], this.king[side] & 7];
    if (!(this.pieces[1 - side][QUEEN] | this.pieces[1 - side][ROOK])) return;
    for (const across of [-1, 0, 1].filter((x) => 0 <= file + x && file + x < 8)) {
      const pawns = [side, 1 - side].map((owner) => this.firstPawn(owner, side, king + across));
      const outwards = king & 4 ? across : -across;
      this.sketch.emit("shelter", side, Math.min(file, 7 - file), outwards + 1, ...pawns);
    }
  }
}
