import { BARE_BOARD, Position } from "../position.js";
import {
  BLACK,
  EMPTY,
  isFive,
  isForbidden,
  makesFive,
  STRIDE,
  WALL,
  WHITE,
} from "./gomoku-lines.js";
import { flawOf, runs } from "./lines.js";

export const COLUMNS = [..."abcdefghjklmnopqrstuvw"];

/** @typedef {{ size: number, rule: string, points: Map<string, number> }} Variant */

export class Gomoku extends Position {
  /** @param {Variant} variant @param {number} turn @param {Uint8Array} grid @param {number} winner */
  constructor(variant, turn, grid, winner) {
    super(turn);
    this.variant = variant;
    this.grid = grid;
    this.winner = winner;
    this.isCaro = variant.rule.startsWith("caro");
  }

  /** @param {number} side */
  isRestricted(side) {
    return this.variant.rule === "renju" && side === BLACK;
  }

  /** @param {number} side */
  needsExactlyFive(side) {
    return ["standard", "caro"].includes(this.variant.rule) || this.isRestricted(side);
  }

  /** @param {number} point @param {number} side */
  forbids(point, side) {
    return this.isRestricted(side) && this.grid[point] === EMPTY && isForbidden(this.grid, point);
  }

  /** @param {number} point */
  #isPlayable(point) {
    return this.winner < 0 && this.grid[point] === EMPTY && !this.forbids(point, this.turn);
  }

  /** @param {(point: number) => boolean} holds */
  #names(holds) {
    return [...this.variant.points].filter(([, point]) => holds(point)).map(([name]) => name);
  }

  /** @param {number} point @param {number} side */
  wins(point, side, grid = this.grid) {
    return makesFive(grid, side, point, this.needsExactlyFive(side), this.isCaro);
  }

  #fives() {
    return runs(this.#cells(), 5).filter(({ side, run, ends }) => {
      const isBlocked = ends.every((end) => end === "OX"[side]);
      return isFive({ length: run.length, isBlocked }, this.needsExactlyFive(side), this.isCaro);
    });
  }

  rules() {
    return { Size: this.variant.size };
  }

  pliesPlayed() {
    return this.#cells().filter(Boolean).length;
  }

  flaw() {
    return flawOf(this.#cells(), this.turn, this.#fives());
  }

  #cells() {
    return [...this.variant.points.values()].map((point) => "XO"[this.grid[point]] ?? "");
  }

  text() {
    const marks = this.#cells().map((cell) => cell || ".");
    const rows = marks.join("").match(new RegExp(`.{${this.variant.size}}`, "g")) ?? [];
    return `${rows.join("/").replace(/\.+/g, (run) => String(run.length))} ${"XO"[this.turn]}`;
  }

  findMoves() {
    return this.#names((point) => this.#isPlayable(point));
  }

  parries() {
    const { grid, turn, variant } = this;
    const fives = this.#names((point) => this.#isPlayable(point) && this.wins(point, 1 - turn));
    if (!this.isCaro || !fives.length) return fives;
    // Closing a five's second end stops it too.
    const threats = fives.map((name) => variant.points.get(name) ?? -1);
    const stopsAll = (/** @type {number} */ point) =>
      threats.every((x) => x === point || !this.wins(x, 1 - turn, grid.with(point, turn)));
    const parries = this.#names((point) => this.#isPlayable(point) && stopsAll(point));
    return parries.length ? parries : fives;
  }

  /** @param {number} point */
  makesOpenFour(point) {
    const { grid, turn } = this;
    /** @param {number} step */
    const isOpen = (step) => {
      let [before, after] = [point - step, point + step];
      while (grid[before] === turn) before -= step;
      while (grid[after] === turn) after += step;
      if (after - before !== 5 * step || grid[before] !== EMPTY || grid[after] !== EMPTY)
        return false;
      const overlines = grid[before - step] === turn || grid[after + step] === turn;
      return !(overlines && this.needsExactlyFive(turn));
    };
    const steps = [1, STRIDE - 1, STRIDE, STRIDE + 1];
    return grid[point] === EMPTY && steps.some(isOpen) && !this.forbids(point, turn);
  }

  unstoppableMoves() {
    // In caro one stone can spoil both of an open four's fives.
    return this.isCaro ? [] : this.#names((point) => this.makesOpenFour(point));
  }

  /** @param {string} move @returns {Position} */
  successor(move) {
    const point = this.variant.points.get(move) ?? -1;
    const winner = this.wins(point, this.turn) ? this.turn : -1;
    return new Gomoku(this.variant, 1 - this.turn, this.grid.with(point, this.turn), winner);
  }

  outcome() {
    if (this.winner >= 0) return { winner: this.winner, reason: "five in a row" };
    const goesOn = this.grid.some((_, point) => this.#isPlayable(point));
    return goesOn ? null : { winner: null, reason: "no point left" };
  }

  board() {
    const files = COLUMNS.slice(0, this.variant.size);
    const ranks = files.map((_, row) => String(files.length - row));
    const forbidden = this.outcome() ? [] : this.#names((point) => this.forbids(point, this.turn));
    const names = [...this.variant.points.keys()];
    const winning =
      this.#fives()
        .at(-1)
        ?.run.map((at) => names[at]) ?? [];
    return { ...BARE_BOARD, files, ranks, cells: this.#cells(), forbidden, winning };
  }
}

/** @type {import("../position.js").StartAt} */
export function rules(text, { Size = 15, Rule = "freestyle" }) {
  const start = `${Array(Number(Size)).fill(Size).join("/")} X`;
  const [, board = "", turn] =
    /^([XO./\d]+)\s+([XO])$/.exec((text ?? start).trim().toUpperCase()) ?? [];
  const rows = board.replace(/\d\d?/g, (run) => ".".repeat(Number(run))).split("/");
  const size = rows.length;
  if (size < 5 || size > COLUMNS.length || rows.some((row) => row.length !== size)) {
    throw new Error("expected a square board and the side to move, such as 5/5/2X2/5/5 O");
  }
  const [points, grid] = [new Map(), new Uint8Array(size * STRIDE).fill(WALL)];
  for (const [y, row] of rows.entries()) {
    for (const [x, mark] of [...row].entries()) {
      points.set(COLUMNS[x] + (size - y), y * STRIDE + x);
      grid[y * STRIDE + x] = "XO.".indexOf(mark);
    }
  }
  const position = new Gomoku({ size, rule: String(Rule), points }, "XO".indexOf(turn), grid, -1);
  position.winner = [BLACK, WHITE].findLastIndex((side) =>
    grid.some((stone, point) => stone === side && position.wins(point, side)),
  );
  return position;
}
