// All that a picker may know: the position, and the positions that its moves lead to.

import { certain, flipped } from "./chances.js";

/** @import { Position } from "./position.js" */

/** @param {Outcome} outcome @param {number} side */
export const resultFor = ({ winner }, side) => (winner === null ? 0.5 : Number(winner === side));

export class Lookahead {
  /** @type {Map<string, number>} The mover's result, for moves that end the game. */
  endings = new Map();
  /** @type {Map<string, number>} The best that a move can bring if it repeats, or lets the opponent do so for good. */
  ceilings = new Map();
  /** @type {Map<string, number>} */
  logPolicy = new Map();
  outlook = 0.5;

  /** @param {Position} position @param {Net} net @param {number} lines */
  constructor(position, net, lines) {
    this.position = position;
    this.net = net;
    this.lines = lines;
    this.moves = position.legal();
    this.urgent = new Set(position.urgentMoves());
    const nearlyRepeated = position.nearlyRepeated();
    for (const move of this.moves) {
      const child = position.play(move);
      const outcome = child.outcome();
      if (outcome) this.endings.set(move, resultFor(outcome, position.turn));
      const repeats = [child.repeated(), ...nearlyRepeated.map((x) => child.returnTo(x))];
      const ceiling = Math.min(...repeats.map((x) => (x ? resultFor(x, position.turn) : 1)));
      if (ceiling < 1) this.ceilings.set(move, ceiling);
    }
    /** The mover's chances after each move that has been judged. */
    this.chances = new Map([...this.endings].map(([move, result]) => [move, certain(result)]));
  }

  /** From the best by `scores`, with any urgent ones first.
   * @param {Map<string, number>} scores */
  ranked(scores) {
    const key = (/** @type {string} */ move) => Number(this.urgent.has(move));
    const sorted = [...scores].sort(([a, x], [b, y]) => key(b) - key(a) || y - x);
    return sorted.map(([move]) => move);
  }

  async likeliest() {
    ({ logPolicy: this.logPolicy, expected: this.outlook } = await this.net.evaluate(
      this.position,
    ));
    return this.ranked(this.logPolicy);
  }

  /** @param {string} move */
  mayDraw = (move) => this.endings.has(move) || this.ceilings.has(move);

  /** @param {string[]} moves */
  async judge(moves) {
    const unjudged = [...new Set(moves)].filter((move) => !this.chances.has(move));
    const children = unjudged
      .map((move) => this.position.play(move))
      .map((child) => (child.mustPass() ? child.play(child.legal()[0]) : child));
    for (const [at, judged] of (await this.net.chances(children)).entries()) {
      const ours = children[at].turn === this.position.turn ? judged : flipped(judged);
      const ceiling = this.ceilings.get(unjudged[at]) ?? Infinity;
      this.chances.set(unjudged[at], ceiling < ours.expected ? certain(ceiling) : ours);
    }
  }
}
