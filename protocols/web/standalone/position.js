// What every game's rules provide. Positions are immutable, and moves are text, as in Python.

/** @type {Gesture} */
export const NO_GESTURE = { source: null, target: null, becomes: null, label: null };
/** @type {Omit<Board, "files" | "ranks" | "cells">} */
export const BARE_BOARD = { hands: [], check: null, forbidden: [], tally: [], winning: [] };

/** @typedef {(text: string | null, rules: Rules) => Position} StartAt */

/** @returns {never} */
function missing() {
  throw new Error("a game must provide this");
}

export class Position {
  /** @type {this | null} */
  parent = null;
  lastMove = "";
  ply = 0;
  /** @type {string[] | undefined} */
  #legal;

  /** @param {number} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** @returns {string} */
  text() {
    return missing();
  }

  /** @returns {string[]} */
  findMoves() {
    return missing();
  }

  /** @param {string} _move @returns {Position} */
  successor(_move) {
    return missing();
  }

  /** @returns {Outcome | null} */
  outcome() {
    return missing();
  }

  /** @returns {Board} */
  board() {
    return missing();
  }

  /** If it stood before, how repeating it would end. @returns {Outcome | null} */
  repeated() {
    return null;
  }

  /** The earlier positions with this mover that would end the game if they stood again. @returns {Position[]} */
  nearlyRepeated() {
    return [];
  }

  /** If one move would bring it back, how the game would end. @param {Position} _earlier @returns {Outcome | null} */
  returnTo(_earlier) {
    return null;
  }

  /** Those that its board fixes. @returns {Rules} */
  rules() {
    return {};
  }

  /** Since the game began, as far as the position tells. */
  pliesPlayed() {
    return this.ply;
  }

  /** Of the next move, as players count. */
  moveNumber() {
    return this.pliesPlayed() + 1;
  }

  /** Why no game could reach it. @returns {string | null} */
  flaw() {
    return null;
  }

  mustPass() {
    return false;
  }

  /** Where the board shows a threat to win at once, the moves that meet it. @returns {string[]} */
  parries() {
    return [];
  }

  /** The moves that threaten to win at once in more ways than one move can meet. @returns {string[]} */
  unstoppableMoves() {
    return [];
  }

  /** Those that need no thought. Only a win at once outranks them. */
  urgentMoves() {
    const parries = this.parries();
    return parries.length ? parries : this.unstoppableMoves();
  }

  /** @param {string} move @returns {Gesture[]} */
  gestures(move) {
    return [{ ...NO_GESTURE, ...(move === "pass" ? { label: "Pass" } : { target: move }) }];
  }

  /** @param {string} move */
  spell(move) {
    return { latin: move, kanji: move };
  }

  /** The move that a player's text names. @param {string} text @returns {string | undefined} */
  read(text) {
    return this.legal().find((move) => move.toLowerCase() === text.toLowerCase());
  }

  legal() {
    this.#legal ??= this.findMoves();
    return this.#legal;
  }

  /** @param {string} move One of `legal()`. */
  play(move) {
    const links = { parent: this, lastMove: move, ply: this.ply + 1 };
    return /** @type {this} */ (Object.assign(this.successor(move), links));
  }

  /** From the start to here. @returns {this[]} */
  line() {
    const positions = [this];
    for (let before = this.parent; before; before = before.parent) positions.push(before);
    return positions.reverse();
  }
}
