// The twin of engines/obvious: what even a beginner sees, which weak levels do not overlook.

/** @import { Gomoku } from "./games/gomoku.js" */
/** @import { Shogi } from "./games/shogi.js" */
/** @import { Position } from "./position.js" */
/** @typedef {{ margin: number, gain(position: Position, move: string): number, threat(position: Position): number }} Sight */

const CORNERS = ["a1", "h1", "a8", "h8"];
const KING = 99;
/** @type {Record<string, number>} In pawns. A promoted piece is worth what it will be in hand. */
const WORTH = { p: 1, l: 3, n: 4, s: 5, g: 6, b: 8, r: 10, k: KING };

/** @param {Shogi} position @param {string} square */
const worthOn = (position, square) => WORTH[position.pieceOn(square).slice(-1).toLowerCase()] ?? 0;

/** @param {Shogi} position */
function bestCapture(position) {
  const { state } = position;
  const other = state.turn === "sente" ? "gote" : "sente";
  // shogiops has sixteen squares to a rank.
  const worth = (/** @type {number} */ at) =>
    worthOn(position, (at % 16) + 1 + "abcdefghi"[at >> 4]);
  const gains = [...state.board.color(other)].map((square) => {
    const [attackers, defenders] = /** @type {const} */ ([state.turn, other]).map((side) => [
      ...state.squareAttackers(square, side, state.board.occupied),
    ]);
    if (!attackers.length || worth(square) === KING) return 0;
    return worth(square) - (defenders.length ? Math.min(...attackers.map(worth)) : 0);
  });
  return Math.max(0, ...gains);
}

/** @type {Record<string, Sight>} */
const SIGHTS = {
  shogi: {
    margin: WORTH.s,
    gain: (/** @type {Shogi} */ position, move) =>
      move[3] ? worthOn(position, move.slice(2, 4)) : 0,
    threat: bestCapture,
  },
  othello: {
    margin: 1,
    gain: (_, move) => Number(CORNERS.includes(move)),
    threat: (position) => position.legal().filter((move) => CORNERS.includes(move)).length,
  },
  gomoku: {
    margin: 1,
    gain: (/** @type {Gomoku} */ position, move) =>
      2 * Number(position.makesOpenFour(position.variant.points.get(move) ?? -1)),
    threat: (/** @type {Gomoku} */ position) =>
      Number(position.winner < 0 && position.grid.some((_, at) => position.makesOpenFour(at))),
  },
};

/** @param {string} game @param {Position} position @param {string[]} moves */
export function withoutOversights(game, position, moves) {
  const sight = SIGHTS[game];
  if (!sight) return moves;
  const balances = moves.map((x) => sight.gain(position, x) - sight.threat(position.play(x)));
  return moves.filter((_, at) => balances[at] > Math.max(...balances) - sight.margin);
}
