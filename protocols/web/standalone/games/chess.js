// Chess, on chessops. Castling is written as the king's two steps.

import {
  castlingSide,
  isImpossibleCheck,
  isStandardMaterial,
  Chess as Rules,
} from "chessops/chess";
import { INITIAL_FEN, makeFen, makePiece, parseFen } from "chessops/fen";
import { makeSan, parseSan } from "chessops/san";
import { kingCastlesTo, makeSquare, makeUci, parseUci, squareRank } from "chessops/util";
import { BARE_BOARD, NO_GESTURE, Position } from "../position.js";
import { refusal } from "./faults.js";
import { isOneMoveFrom, seen } from "./repetition.js";

/** @import { NormalMove } from "chessops/types" */

const REPETITION = { winner: null, reason: "repetition" };

/** @param {string} move */
export const parse = (move) => /** @type {NormalMove} */ (parseUci(move));

export class Chess extends Position {
  /** @param {Rules} state */
  constructor(state) {
    super(Number(state.turn === "black"));
    this.state = state;
    this.fen = makeFen(state.toSetup());
    this.key = this.fen.split(" ", 4).join(" ");
  }

  text() {
    return this.fen;
  }

  pliesPlayed() {
    return 2 * (this.state.fullmoves - 1) + this.turn;
  }

  moveNumber() {
    return this.state.fullmoves;
  }

  flaw() {
    if (!isStandardMaterial(this.state)) return "one side has too many pieces";
    return isImpossibleCheck(this.state) ? "no move could have given this check" : null;
  }

  /** @param {NormalMove} move */
  #name(move) {
    const side = castlingSide(this.state, move);
    return makeUci(side ? { ...move, to: kingCastlesTo(this.state.turn, side) } : move);
  }

  findMoves() {
    return [...this.state.allDests()].flatMap(([from, targets]) =>
      [...targets].flatMap((to) => {
        const promotes = this.state.board.pawn.has(from) && squareRank(to) % 7 === 0;
        return (promotes ? [..."qrbn"] : [""]).map((piece) => this.#name({ from, to }) + piece);
      }),
    );
  }

  /** @param {string} text */
  read(text) {
    const plain = text
      .replace(/[?!]+$/, "")
      .replace(/^[0o]-[0o](-[0o])?/, (x) => x.replace(/\w/g, "O"));
    const move = parseSan(this.state, plain);
    return super.read(text) ?? (move && "from" in move ? this.#name(move) : undefined);
  }

  /** @param {string} move @returns {Position} */
  successor(move) {
    const state = this.state.clone();
    state.play(parse(move));
    return new Chess(state);
  }

  #repetitions() {
    return this.line().filter(({ key }) => key === this.key).length - 1;
  }

  repeated() {
    return this.#repetitions() ? REPETITION : null;
  }

  /** @returns {Position[]} */
  nearlyRepeated() {
    return seen(this, 2);
  }

  /** @param {Position} earlier @returns {Outcome | null} */
  returnTo(earlier) {
    const [now, then] = [this, earlier].map((x) => x.text().split(" ")[2]);
    return now === then && isOneMoveFrom(this, earlier) ? REPETITION : null;
  }

  outcome() {
    const { state } = this;
    const draw = (/** @type {string} */ reason) => ({ winner: null, reason });
    if (!state.hasDests()) {
      return state.isCheck() ? { winner: 1 - this.turn, reason: "checkmate" } : draw("stalemate");
    }
    if (state.isInsufficientMaterial()) return draw("insufficient material");
    if (this.#repetitions() >= 2) return this.repeated();
    return state.halfmoves >= 100 ? draw("fifty moves") : null;
  }

  board() {
    const { board, turn } = this.state;
    const pieces = Array.from({ length: 64 }, (_, at) => board.get(at ^ 56));
    const cells = pieces.map((piece) => (piece ? makePiece(piece) : ""));
    const check = this.state.isCheck() ? makeSquare(board.kingOf(turn) ?? 0) : null;
    return { ...BARE_BOARD, files: [..."abcdefgh"], ranks: [..."87654321"], cells, check };
  }

  /** @param {string} move */
  gestures(move) {
    const [source, target, promotion] = [move.slice(0, 2), move.slice(2, 4), move.slice(4)];
    const becomes = (this.turn ? promotion : promotion.toUpperCase()) || null;
    const rookFile = castlingSide(this.state, parse(move));
    const targets = rookFile ? [target, rookFile + target[1]] : [target];
    return targets.map((to) => ({ ...NO_GESTURE, source, target: to, becomes }));
  }

  /** @param {string} move */
  spell(move) {
    return super.spell(makeSan(this.state, parse(move)));
  }
}

/** @type {import("../position.js").StartAt} */
export function rules(text) {
  const state = parseFen((text ?? INITIAL_FEN).trim()).chain((setup) => Rules.fromSetup(setup));
  if (state.isErr) throw refusal("FEN", state.error);
  const { castles, board } = state.value;
  for (const rook of castles.castlingRights) {
    if ((rook % 8) % 7 || !board.king.has(rook - (rook % 8) + 4)) castles.discardRook(rook);
  }
  return new Chess(state.value);
}
