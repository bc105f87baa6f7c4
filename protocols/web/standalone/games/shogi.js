// Shogi, on shogiops, with the 27-point declaration and the rules of repetition.

import { makeJapaneseMoveOrDrop } from "shogiops/notation/japanese";
import { initialSfen, makeSfen, parseSfen, pieceToForsyth } from "shogiops/sfen";
import { makeSquareName, makeUsi, parseSquareName, parseUsi } from "shogiops/util";
import {
  handRoles,
  pieceCanPromote,
  pieceForcePromote,
  promotionZone,
} from "shogiops/variant/util";
import { BARE_BOARD, NO_GESTURE, Position } from "../position.js";
import { refusal } from "./faults.js";
import { isOneMoveFrom, seen } from "./repetition.js";

/** @import { MoveOrDrop, Piece as Tile } from "shogiops/types" */
/** @typedef {import("shogiops/variant/shogi").Shogi} State */

export const DECLARE_WIN = "win";
const [FILES, RANKS] = [[..."987654321"], [..."abcdefghi"]];
const COLOURS = /** @type {const} */ (["sente", "gote"]);
const HELD = handRoles("standard");
const [canPromote, mustPromote] = [pieceCanPromote("standard"), pieceForcePromote("standard")];

/** @param {Tile | undefined} piece */
const codeOf = (piece) => (piece && pieceToForsyth("standard")(piece)) ?? "";
/** @param {string} move */
export const parse = (move) => /** @type {MoveOrDrop} */ (parseUsi(move));
/** @param {string} role */
const points = (role) => (["rook", "bishop", "dragon", "horse"].includes(role) ? 5 : 1);

/** If the last of these stood before, how repeating it would end. @param {Shogi[]} line @returns {Outcome | null} */
function endOfCycle(line) {
  const since = line.slice(line.findIndex(({ key }) => key === line.at(-1)?.key) + 1);
  if (!since.length) return null;
  const winner = [1, 0].find((side) => since.every((x) => x.turn !== side || x.inCheck)) ?? null;
  return { winner, reason: winner === null ? "repetition" : "perpetual check" };
}

export class Shogi extends Position {
  /** @param {State} state */
  constructor(state) {
    super(COLOURS.indexOf(state.turn));
    this.state = state;
    this.sfen = makeSfen(state);
    this.key = this.sfen.split(" ", 3).join(" ");
    this.inCheck = state.isCheck(state.turn);
  }

  text() {
    return this.sfen;
  }

  pliesPlayed() {
    return this.state.moveNumber - 1;
  }

  /** @param {string} square */
  pieceOn(square) {
    return codeOf(this.state.board.get(parseSquareName(square) ?? -1));
  }

  #mayDeclare() {
    const { board, hands, turn } = this.state;
    const entered = [...board.color(turn).intersect(promotionZone("standard")(turn))];
    const roles = entered.map((square) => board.getRole(square) ?? "");
    if (this.inCheck || !roles.includes("king") || roles.length < 11) return false;
    const held = HELD.map((role) => points(role) * hands.color(turn).get(role));
    return (
      [...roles.map(points), ...held].reduce((sum, worth) => sum + worth, -1) >= 28 - this.turn
    );
  }

  findMoves() {
    const { state } = this;
    if (this.lastMove === DECLARE_WIN) return [];
    const context = state.ctx();
    const moves = [];
    for (const [from, piece] of state.board) {
      for (const to of state.moveDests(from, context)) {
        if (canPromote(piece, from, to, undefined)) moves.push(`${makeUsi({ from, to })}+`);
        if (!mustPromote(piece, to)) moves.push(makeUsi({ from, to }));
      }
    }
    for (const role of HELD.filter((kind) => state.hands.color(state.turn).get(kind))) {
      for (const to of state.dropDests({ role, color: state.turn }, context)) {
        moves.push(makeUsi({ role, to }));
      }
    }
    return moves.length && this.#mayDeclare() ? [...moves, DECLARE_WIN] : moves;
  }

  /** @param {string} move @returns {Position} */
  successor(move) {
    const state = this.state.clone();
    if (move === DECLARE_WIN) {
      Object.assign(state, { turn: COLOURS[1 - this.turn], moveNumber: state.moveNumber + 1 });
    } else {
      state.play(parse(move));
    }
    return new Shogi(state);
  }

  /** @param {string} move */
  givesCheck(move) {
    const state = this.state.clone();
    if (move !== DECLARE_WIN) state.play(parse(move));
    return state.isCheck(COLOURS[1 - this.turn]);
  }

  repeated() {
    return endOfCycle(this.line());
  }

  /** @returns {Position[]} */
  nearlyRepeated() {
    return seen(this, 3);
  }

  /** @param {Shogi} earlier */
  returnTo(earlier) {
    // No piece leaves the game, so the mover's hand follows from all else.
    const [now, then] = [this, earlier].map(({ state }) => state.hands.color(earlier.state.turn));
    const isNear = now.equals(then) && isOneMoveFrom(this, earlier);
    return isNear ? endOfCycle([...this.line(), earlier]) : null;
  }

  outcome() {
    const winner = 1 - this.turn;
    if (this.lastMove === DECLARE_WIN) return { winner, reason: "entering king" };
    if (!this.state.hasDests())
      return { winner, reason: this.inCheck ? "checkmate" : "no legal move" };
    return this.line().filter(({ key }) => key === this.key).length >= 4 ? this.repeated() : null;
  }

  board() {
    const { state } = this;
    const cells = RANKS.flatMap((rank) => FILES.map((file) => this.pieceOn(file + rank)));
    const hands = COLOURS.map((color) =>
      Object.fromEntries(
        HELD.map((role) => [codeOf({ role, color }), state.hands.color(color).get(role)]),
      ),
    );
    const check = this.inCheck ? makeSquareName(state.kingsOf(state.turn).first() ?? 0) : null;
    return { ...BARE_BOARD, files: FILES, ranks: RANKS, cells, hands, check };
  }

  /** @param {string} move */
  gestures(move) {
    const [from, target] = [move.slice(0, 2), move.slice(2, 4)];
    if (move === DECLARE_WIN) return [{ ...NO_GESTURE, label: "Declare a win" }];
    if (move[1] === "*") {
      return [{ ...NO_GESTURE, source: this.turn ? from.toLowerCase() : from, target }];
    }
    return [{ ...NO_GESTURE, source: from, target, becomes: move.slice(4) + this.pieceOn(from) }];
  }

  /** @param {string} move */
  spell(move) {
    if (move === DECLARE_WIN) return { latin: "declares", kanji: "入玉宣言" };
    const kanji = makeJapaneseMoveOrDrop(this.state, parse(move)) ?? move;
    if (move[1] === "*") return { latin: move, kanji };
    const [from, rest] = [move.slice(0, 2), move.slice(2)];
    const link = this.pieceOn(rest.slice(0, 2)) ? "x" : "-";
    return { latin: this.pieceOn(from).toUpperCase() + from + link + rest, kanji };
  }
}

/** @type {import("../position.js").StartAt} */
export function rules(text) {
  const sfen = (text ?? initialSfen("standard")).trim().replace(/^sfen /, "");
  const state = parseSfen("standard", sfen, true);
  if (state.isErr) throw refusal("SFEN", state.error);
  return new Shogi(state.value);
}
