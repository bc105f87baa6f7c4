// The twin of nets/encoders/chess.py, chess_plain.py and chess_tokens.py.

import { castlingSide } from "chessops/chess";
import { ROLES } from "chessops/types";
import { BITS, count, SQUARES, toBits, toSquares } from "../bitboards.js";
import { parse } from "../games/chess.js";
import { KING, PAWN, QUEEN, ROOK } from "./chess-board.js";
import { Portrait } from "./chess-portrait.js";
import { survey, VALUES } from "./chess-survey.js";
import { oneHot, sum, upTo } from "./rows.js";
import { damped } from "./token-row.js";

/** @import { Chess } from "../games/chess.js" */

const CASTLES = 6;
const WORTH = [0, ...VALUES, ...VALUES];

/** Turned to the mover's side: 1 to 6 are the mover's pieces, and 7 to 12 the opponent's.
 * @param {Chess} position */
function turned({ state, turn }) {
  const flip = 56 * turn;
  const cells = SQUARES.map((square) => {
    const piece = state.board.get(square ^ flip);
    return piece ? ROLES.indexOf(piece.role) + (piece.color === state.turn ? 1 : 7) : 0;
  });
  const unpack = (/** @type {string} */ name) => {
    const move = parse(name);
    const [source, wing] = [move.from ^ flip, castlingSide(state, move)];
    if (wing) return { source, target: wing === "h" ? 7 : 0, code: CASTLES };
    const code = move.promotion ? ROLES.indexOf(move.promotion) + 1 : 0;
    return { source, target: move.to ^ flip, code };
  };
  const planes = upTo(12).map((code) => cells.map((cell) => cell === code + 1));
  return { flip, cells, unpack, planes };
}

/** Each row of the first side's, then the same row of the other's.
 * @template Item @param {Item[][]} sides */
const interleaved = ([first, second]) => first.flatMap((item, at) => [item, second[at]]);

/** @param {{ totals: number[] }[]} sides */
const scaled = (sides) => interleaved(sides.map(({ totals }) => totals.with(0, totals[0] / 4)));

/** The same as bitboards, with the board that each move leads to. @param {Chess} position */
function withChildren(position) {
  const { flip, cells, unpack, planes } = turned(position);
  const boards = [0, 6].map((side) => upTo(6).map((x) => toBits((at) => planes[side + x][at])));
  const { epSquare, castlingRights } = position.state.toSetup();
  const passed = epSquare === undefined ? -1 : epSquare ^ flip;
  const play = (/** @type {string} */ name) => {
    const { source, target, code } = unpack(name);
    const [mover, castles, short] = [cells[source] - 1, code === CASTLES, Number(target > source)];
    const enPassant = target === passed && mover === PAWN;
    const taken = enPassant ? PAWN + 7 : cells[target] * Number(!castles);
    const cleared = BITS[source] | BITS[enPassant ? target - 8 : target];
    const child = boards.map((pieces) => pieces.map((board) => board & ~cleared));
    const [landing, promotion] = castles ? [2 + 4 * short, 0] : [target, code];
    child[0][promotion ? promotion - 1 : mover] |= BITS[landing];
    if (castles) child[0][ROOK] |= BITS[3 + 2 * short];
    return { source, target, code, mover, taken, landing, promotion, child };
  };
  return { planes, boards, passed, castling: toBits((at) => castlingRights.has(at ^ flip)), play };
}

/** @param {Chess} position @returns {Features} */
function fully(position) {
  const { planes, boards, passed, castling, play } = withChildren(position);
  const now = survey(boards);
  const material = boards.map((pieces) => pieces.slice(0, KING).map(count));
  const lead = sum(material[0].map((own, kind) => VALUES[kind] * (own - material[1][kind])));

  const move = (/** @type {string} */ name) => {
    const { source, target, code, mover, taken, landing, promotion, child } = play(name);
    const after = survey(child);
    const won = WORTH[taken] + Math.max(WORTH[promotion] - 1, 0);
    const lost = after[0].threats[landing];
    const [theirWorst, checks] = after[1].totals;
    const before = scaled(now);
    const features = [
      ...oneHot(mover, PAWN, KING),
      ...oneHot(taken, 7, 11),
      ...oneHot(code, 2, CASTLES),
      Math.sqrt(lost),
      Math.sqrt(now[0].threats[source]),
      ...[lost, after[0].totals[0]].flatMap((loss) => [(won - loss) / 4, Math.sign(won - loss)]),
      checks && !lost,
      checks * Math.sqrt(theirWorst),
      mover === PAWN && ((landing >> 3) / 6) ** 2,
      ...scaled(after),
      ...scaled(after).map((total, at) => total - before[at]),
    ];
    return { features, squares: [source, target] };
  };
  return {
    planes: [
      ...planes,
      ...interleaved(now.map(({ maps }) => maps)).map(toSquares),
      ...now.map(({ threats }) => threats.map(Math.sqrt)),
      SQUARES.map((at) => at === passed),
      SQUARES.map((at) => at === passed || Boolean(castling & BITS[at])),
    ],
    totals: [...scaled(now), ...material.flat().map((x) => x / 2), lead / 5, Math.tanh(lead / 2)],
    move,
  };
}

/** @param {Chess} position @returns {Features} */
function asPlanes(position) {
  const { unpack, planes } = turned(position);
  const move = (/** @type {string} */ name) => {
    const { source, target, code } = unpack(name);
    const features = [...oneHot(source, 0, 63), ...oneHot(code, 2, 5)];
    return { features, squares: [source, target] };
  };
  return { planes, totals: [], move };
}

/** @param {Chess} position @returns {Features} */
function asCodes(position) {
  const codes = turned(position).cells.map((cell) => (cell > 6 ? 6 - cell : cell));
  return { ...asPlanes(position), planes: [codes] };
}

/** From the other side of the table. @param {bigint} board */
function upsideDown(board) {
  const bytes = new DataView(new ArrayBuffer(8));
  bytes.setBigUint64(0, board);
  return bytes.getBigUint64(0, true);
}

/** @param {Chess} position @returns {Features} */
function asTokens(position) {
  const { boards, castling, play } = withChildren(position);
  const now = new Portrait(boards, castling);
  const move = (/** @type {string} */ name) => {
    const { source, target, code, mover, taken, child } = play(name);
    const kept = castling & ~(BITS[source] | BITS[target] | (mover === KING ? 0xffn : 0n));
    const theirView = child.toReversed().map((pieces) => pieces.map(upsideDown));
    const features = [
      ...new Portrait(theirView, upsideDown(kept)).row,
      ...oneHot(mover, PAWN, KING),
      ...oneHot(taken, 7, 11),
      code === CASTLES,
      code === QUEEN + 1,
      0 < code && code <= ROOK + 1,
      ((target >> 3) - (source >> 3)) / 3,
      damped(now.loss[source]),
    ];
    return { features, squares: [source, target] };
  };
  return { planes: [SQUARES.map(() => 0)], totals: now.row, move };
}

export const encoders = {
  "chess-1": fully,
  "chess-tokens-1": asTokens,
  "chess-planes-1": asPlanes,
  "chess-codes-1": asCodes,
};
