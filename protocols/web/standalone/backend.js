// The server's answers, worked out in the browser.

import { choose } from "./choose.js";
import { resultFor } from "./lookahead.js";

/** @import { Net } from "./net.js" */
/** @import { Position, StartAt } from "./position.js" */

/** @param {Position} position @param {string} move @returns {Move[]} */
function describe(position, move) {
  const spellings = { move, side: position.turn, ...position.spell(move) };
  return position.gestures(move).map((gesture) => ({ ...spellings, ...gesture }));
}

/** @param {Position} start @param {string[]} words */
function playWords(start, words) {
  let position = start;
  for (const word of words) {
    if (position.mustPass() && !position.read(word)) position = position.play(position.legal()[0]);
    const move = position.read(word);
    if (!move) throw new Error(`illegal move ${word.slice(0, 100)}`);
    position = position.play(move);
  }
  return position;
}

/** @implements {Backend} */
export class Standalone {
  /** @type {WeakMap<Position, number>} */
  #expected = new WeakMap();
  /** @type {Position[]} The longest line lately asked for, since most requests share it. */
  #known = [];
  #knownStart = "";

  /** @param {StartAt} startAt @param {Net} net */
  constructor(startAt, net) {
    this.startAt = startAt;
    this.net = net;
  }

  /** @param {Line} line */
  position({ start, rules, moves }) {
    const key = JSON.stringify([start, rules]);
    if (key !== this.#knownStart)
      [this.#known, this.#knownStart] = [[this.startAt(start, rules)], key];
    for (const [ply, move] of moves.entries()) {
      if (this.#known[ply + 1]?.lastMove !== move) {
        this.#known.splice(ply + 1, Infinity, playWords(this.#known[ply], [move]));
      }
    }
    return this.#known[moves.length];
  }

  async games() {
    return { games: [this.net.site.game] };
  }

  /** @param {Line & { ply: number | null }} request */
  async view(request) {
    const last = this.position(request);
    const positions = last.line();
    const shown = positions[request.ply ?? Infinity] ?? last;
    return {
      ...shown.board(),
      text: shown.text(),
      ply: shown.ply,
      turn: shown.turn,
      legal: shown.outcome() ? [] : shown.legal().flatMap((move) => describe(shown, move)),
      history: request.moves.map((move, ply) => describe(positions[ply], move)[0]),
      outcome: last.outcome(),
    };
  }

  /** @param {MoveRequest} request */
  async move(request) {
    return choose(this.position(request), this.net, request);
  }

  /** @param {Line} line */
  async graph(line) {
    const positions = this.net.site.onlyPicker === "policy" ? [] : this.position(line).line();
    const unjudged = positions.filter((position) => !this.#expected.has(position));
    for (const [at, expected] of (await this.net.expected(unjudged)).entries()) {
      const outcome = unjudged[at].outcome();
      const first = outcome ? resultFor(outcome, 0) : Math.abs(unjudged[at].turn - expected);
      this.#expected.set(unjudged[at], first);
    }
    return { expected: positions.map((position) => this.#expected.get(position) ?? 0.5) };
  }

  /** A position, or a list of moves. @param {{ rules: Rules, text: string }} request */
  async read({ rules, text }) {
    const faults = [];
    const words = text.split(/\s+/).map((word) => word.replace(/^\d+\.+/, ""));
    for (const start of [text, null]) {
      try {
        const first = this.startAt(start, rules);
        const [, ...later] = playWords(first, start ? [] : words.filter(Boolean)).line();
        const moves = later.map(({ lastMove }) => lastMove);
        return { rules, start: start && first.text(), moves, players: [] };
      } catch (error) {
        faults.push(error instanceof Error ? error.message : error);
      }
    }
    throw new Error(`this is no position (${faults[0]}) and no list of moves (${faults[1]})`);
  }

  /** As a oneply dataset, which `oneply train` reads. @param {RecordRequest} request */
  async record(request) {
    const { game, rules, start, moves, players, resigned } = request;
    const outcome = this.position(request).outcome();
    const result = outcome ? resultFor(outcome, 0) : resigned;
    const lines = [
      { ...this.net.site.recordHeader, game, teacher: "" },
      { start, rules, moves, result, labels: [], players },
    ];
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
    return { name: `${game}.jsonl`, text, saved: null };
  }
}
