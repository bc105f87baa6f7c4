// The twin of nets/encoders/compiled/chess_pawns.py.

import { BITS, lowest } from "../bitboards.js";
import { AROUND, KING, PAWN, RAYS, ray } from "./chess-board.js";
import { Tactics } from "./chess-tactics.js";
import { upTo } from "./rows.js";
import { grade } from "./token-row.js";

/** @param {number} one @param {number} other */
export const across = (one, other) => Math.abs((one & 7) - (other & 7));
/** @param {number} one @param {number} other */
export const distance = (one, other) =>
  Math.max(across(one, other), Math.abs((one >> 3) - (other >> 3)));
/** @param {number} side @param {number} from @param {number} to */
export const ranksOn = (side, from, to) => ((to >> 3) - (from >> 3)) * (1 - 2 * side);
/** @param {number} side @param {number} square */
export const ahead = (side, square) => RAYS[2 + 4 * side][square];
/** @param {number} side @param {number} square */
export const besideAndAhead = (side, square) =>
  (square & 7 ? ahead(side, square - 1) : 0n) | ((square & 7) < 7 ? ahead(side, square + 1) : 0n);

export class Pawns extends Tactics {
  /** @param {number} owner @param {number} side @param {number} square */
  firstPawn(owner, side, square) {
    const pawns = this.pieces[owner][PAWN];
    const pawn = ray(2 + 4 * side, square, pawns) & pawns;
    return pawn ? ranksOn(side, square, lowest(pawn)) : 0;
  }

  describeFiles() {
    const [ours, theirs] = this.king;
    for (const file of upTo(8)) {
      const ranks = [0, 1].map((side) => this.firstPawn(side, side, 56 * side + file));
      this.sketch.emit("filePawns", ours & 4 ? file : 7 - file, (ours ^ theirs) & 4, ...ranks);
    }
  }

  /** @param {number} side @param {number} square */
  describePawn(side, square) {
    const [other, rank, next] = [1 - side, (square >> 3) ^ (7 * side), square + 8 - 16 * side];
    const [ours, theirs] = [this.pieces[side][PAWN], this.pieces[other][PAWN]];
    const [file, behind] = [ahead(side, square), besideAndAhead(other, next)];
    const isPassed = !((file | besideAndAhead(side, square)) & theirs);
    this.sketch.emit(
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
    this.sketch.emit(
      "passer",
      side,
      rank - 1,
      distance(this.king[other], queening) - Math.min(5, 7 - rank) - side + 4,
      distance(this.king[side], next) - 1,
      this.own[other] & ~(theirs | this.pieces[other][KING]),
    );
    this.sketch.emit(
      "passage",
      side,
      rank - 3,
      grade(file & (this.attacked[other] | this.occupied), file & this.own[other]),
      BITS[next] & this.attacked[side],
      BITS[square] & this.attacked[side],
    );
    return rank;
  }
}
