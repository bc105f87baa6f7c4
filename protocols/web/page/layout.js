// Where each square and each piece in hand is drawn.

export const CELL = 100;
export const HAND = 116;
const MARGINS = { chequered: 0, ruled: 36, baize: 36, points: 50, hash: 12 };

/** @typedef {Point & { name: string, piece: string, count?: number }} Place */

export class Layout {
  /** @param {Game} game @param {Board} board @param {boolean} flipped */
  constructor(game, board, flipped) {
    const turned = (/** @type {string[]} */ names) => (flipped ? names.toReversed() : names);
    this.files = turned(board.files);
    this.ranks = turned(board.ranks);
    this.flipped = flipped;
    this.side = board.files.length;
    this.margin = MARGINS[game.style];
    this.width = this.side * CELL + 2 * this.margin;
    this.top = board.hands.length ? HAND : 0;
    this.height = this.width + 2 * this.top;

    const cells = turned(board.cells);
    /** @type {Place[][]} From the top, with any hands as the first and the last. */
    this.rows = this.ranks.map((rank, row) =>
      this.files.map((file, column) => ({
        name: file + rank,
        piece: cells[row * this.side + column],
        ...this.centre(column, row),
      })),
    );
    if (board.hands.length) {
      const [near, far] = flipped ? board.hands.toReversed() : board.hands;
      this.rows.unshift(this.#hand(far, -1).reverse());
      this.rows.push(this.#hand(near, 1));
    }
    this.places = new Map(this.rows.flat().map((place) => [place.name, place]));
  }

  /** @param {number} column @param {number} row */
  centre(column, row) {
    const [x, y] = [column, row].map((index) => this.margin + (index + 0.5) * CELL);
    return { x, y: y + this.top };
  }

  /** @param {Record<string, number>} hand @param {number} towards 1 for the near side. */
  #hand(hand, towards) {
    return Object.entries(hand).map(([piece, count], index, all) => ({
      name: `${piece}*`,
      piece,
      count,
      x: this.width / 2 + towards * (index - (all.length - 1) / 2) * CELL * 1.1,
      y: (this.height + towards * (this.height - HAND)) / 2,
    }));
  }

  /** @param {Point} point */
  placeAt({ x, y }) {
    const covers = (/** @type {Place} */ place) =>
      Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) <= CELL / 2;
    return this.rows.flat().find(covers);
  }

  /** The place that an arrow key leads to. @param {Place} from @param {Point} step */
  neighbour(from, step) {
    const row = this.rows[this.rows.findIndex((places) => places.includes(from)) + step.y] ?? [
      from,
    ];
    const distance = (/** @type {Place} */ place) => Math.abs(place.x - from.x - step.x * CELL);
    return row.reduce((best, place) => (distance(place) < distance(best) ? place : best));
  }
}

/** @param {Point} centre @param {number} inset */
export const squareAround = ({ x, y }, inset = 0) => ({
  x: x - CELL / 2 + inset,
  y: y - CELL / 2 + inset,
  width: CELL - 2 * inset,
  height: CELL - 2 * inset,
});
