// A net of planes, on onnxruntime-web.

import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { wdl } from "./chances.js";

/** @import { Position } from "./position.js" */
/** @typedef {Record<string, (position: Position) => Features>} Encoders */

// More would need headers that static hosts do not send.
env.wasm.numThreads = 1;

/** @param {number[]} logits */
function logSoftmax(logits) {
  const peak = Math.max(...logits);
  const total = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - peak), 0));
  return logits.map((logit) => logit - peak - total);
}

/** @param {ArrayLike<number | boolean>[]} rows @param {number[]} shape */
function floats(rows, shape) {
  const width = rows[0]?.length ?? 0;
  const data = new Float32Array(rows.length * width);
  // A typed array turns truth values into numbers by itself.
  for (const [at, row] of rows.entries()) data.set(/** @type {number[]} */ (row), at * width);
  return new Tensor("float32", data, shape);
}

/** @param {number[]} values @param {number[]} shape */
const integers = (values, shape) => new Tensor("int64", BigInt64Array.from(values, BigInt), shape);

/** @implements {Net} */
export class OnnxNet {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {InferenceSession} session @param {Encoders} encoders @param {Site} site */
  constructor(session, encoders, site) {
    this.session = session;
    this.encoders = encoders;
    this.site = site;
  }

  /** @param {Encoders} encoders @param {Site} site @param {Files} files */
  static async load(encoders, site, files) {
    // Left to itself, the runtime fetches this twice from a host that gives it the wrong type.
    env.wasm.wasmBinary = files["ort-wasm-simd-threaded.wasm"];
    return new OnnxNet(await InferenceSession.create(files["net.bin"]), encoders, site);
  }

  /** @param {Position[]} positions @param {string[]} moves Those of the first position. */
  inputs(positions, moves) {
    const all = positions.map((position) => this.encoders[this.site.encoder](position));
    const [{ planes, totals }, rows] = [all[0], moves.map((name) => all[0].move(name))];
    const side = Math.sqrt(planes[0].length);
    const [features, squares] = [rows.map((x) => x.features), rows.flatMap((x) => x.squares)];
    const [boards, sums] = [all.flatMap((x) => x.planes), all.map((x) => x.totals)];
    return {
      planes: floats(boards, [all.length, planes.length, side, side]),
      totals: floats(sums, [all.length, totals.length]),
      move_features: floats(features, [rows.length, this.site.moveFeatures]),
      move_squares: integers(squares, [rows.length, this.site.squaresAMove]),
      move_owners: integers(Array(rows.length).fill(0), [rows.length]),
    };
  }

  /** @param {Position[]} positions @param {string[]} moves */
  async #run(positions, moves) {
    const inputs = this.inputs(positions, moves);
    // A session takes one run at a time.
    const run = this.#queue.then(() => this.session.run(inputs));
    this.#queue = run.catch(() => null);
    const outputs = await run;
    const [policy, logits] = [outputs.policy, outputs.wdl].map(({ data }) => [
      .../** @type {Float32Array} */ (data),
    ]);
    const chances = positions.map((_, at) => {
      const [win, draw, loss] = logSoftmax(logits.slice(3 * at, 3 * at + 3)).map(Math.exp);
      return wdl(win, draw, loss);
    });
    return { policy, chances };
  }

  /** @param {Position} position */
  async evaluate(position) {
    const moves = position.legal();
    const { policy, chances } = await this.#run([position], moves);
    const logPolicy = new Map(logSoftmax(policy).map((value, at) => [moves[at], value]));
    return { logPolicy, expected: chances[0].expected };
  }

  /** @param {Position[]} positions */
  async chances(positions) {
    return positions.length ? (await this.#run(positions, [])).chances : [];
  }
}
