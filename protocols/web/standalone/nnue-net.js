// An NNUE, on the core compiled to WebAssembly. nets/core/oneply.h has the signatures.

import { wdl } from "./chances.js";

/** @import { Position } from "./position.js" */
/** @typedef {(position: Position) => Packed} Pack */

const PAGE_SIZE = 1 << 16;

/** @implements {Net} */
export class NnueNet {
  /** Memory from here on is free for the arguments of a call. */
  #free = 0;

  /** @param {Pack} pack @param {Site} site @param {Files} files */
  static async load(pack, site, files) {
    const { instance } = await WebAssembly.instantiate(files["core.wasm"]);
    const weights = new Blob([files["net.bin"]]).stream();
    const unpacked = new Response(weights.pipeThrough(new DecompressionStream("gzip")));
    return new NnueNet(instance.exports, await unpacked.arrayBuffer(), pack, site);
  }

  /** @param {WebAssembly.Exports} exports @param {ArrayBuffer} weights @param {Pack} pack
   * @param {Site} site */
  constructor(exports, weights, pack, site) {
    this.core = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.pack = pack;
    this.site = site;
    const shape = [this.core.oneply_feature_set(0), ...site.shape];
    const start = /** @type {WebAssembly.Global} */ (exports.__heap_base).value;
    this.#free = (start + this.core.oneply_net_size(...shape) + 15) & ~15;
    let at = this.#free;
    this.#reserve(weights.byteLength).set(new Uint8Array(weights));
    this.net = this.core.oneply_net_init(start, ...shape);
    for (const [number, size, scales] of site.tensors) {
      const isWhole = at + size + scales <= this.#free + weights.byteLength;
      if (!isWhole || this.core.oneply_net_load(this.net, number, at, size, at + size, scales)) {
        throw new Error("the net is damaged");
      }
      at += size + scales;
    }
  }

  /** @param {number} size */
  #reserve(size) {
    const missing = this.#free + size - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_SIZE));
    return new Uint8Array(this.memory.buffer, this.#free, size);
  }

  /** @param {Packed} packed @param {string[]} names Of the moves to judge. */
  run({ board, move }, names) {
    const count = names.length;
    const [movesAt, boardAt] = [16 * count + 12, 22 * count + 12];
    this.#reserve(boardAt + board.length).set(board, boardAt);
    const [{ buffer }, at] = [this.memory, this.#free];
    new Uint16Array(buffer, at + movesAt).set(names.flatMap(move));
    const given = [at + boardAt, board.length, at + movesAt, count];
    if (this.core.oneply_evaluate(this.net, ...given, at, at + 4 * count) < 0) {
      throw new Error("the net cannot judge this board");
    }
    const answers = new Float32Array(buffer, at, count + 3);
    const logPolicy = new Map(names.map((name, index) => [name, answers[index]]));
    const [win, draw, loss] = answers.subarray(count);
    return { logPolicy, ...wdl(win, draw, loss) };
  }

  /** @param {Position} position */
  async evaluate(position) {
    return this.run(this.pack(position), position.legal());
  }

  /** @param {Position[]} positions */
  async chances(positions) {
    return positions.map((position) => this.run(this.pack(position), []));
  }
}
