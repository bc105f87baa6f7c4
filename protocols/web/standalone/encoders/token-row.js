// The twin of nets/encoders/compiled/token_row.py.

import { upTo } from "./rows.js";

/** @typedef {number | boolean | bigint} Digit A set of squares counts as whether it has any. */

/** @param {Digit} digit */
export const numeric = (digit) => Number(typeof digit === "bigint" ? digit !== 0n : digit);
/** @param {Digit} somewhat @param {Digit} fully */
export const grade = (somewhat, fully) => numeric(somewhat) + numeric(fully);
/** @param {number} amount */
export const damped = (amount) => (3 * amount) / (amount + 3);

/** From the bases of each family's digits, in the order of the net's table.
 * @param {Record<string, number[]>} families */
export function layOut(families) {
  let next = 1;
  return new Map(
    Object.entries(families).map(([family, bases]) => {
      const start = next;
      next += bases.reduce((all, base) => all * base);
      return [family, { start, bases }];
    }),
  );
}

export class TokenRow {
  /** @type {number[]} */
  #tokens = [];
  /** @type {number[]} */
  #numbers = [];

  /** @param {ReturnType<typeof layOut>} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {string} family @param {Digit[]} digits */
  emit(family, ...digits) {
    const { start, bases } = /** @type {{start: number, bases: number[]}} */ (
      this.table.get(family)
    );
    const token = bases.reduce(
      (all, base, at) => all * base + Math.max(0, Math.min(numeric(digits[at]), base - 1)),
      0,
    );
    this.#tokens.push(start + token);
  }

  /** @param {Digit[]} numbers */
  add(...numbers) {
    this.#numbers.push(...numbers.map(numeric));
  }

  /** @param {number} slots */
  filled(slots) {
    return [...upTo(slots).map((slot) => this.#tokens[slot] ?? 0), ...this.#numbers];
  }
}
