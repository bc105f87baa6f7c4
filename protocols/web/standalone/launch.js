import { start } from "../page/app.js";
import { Standalone } from "./backend.js";
import { Net } from "./net.js";

/** @import { StartAt } from "./position.js" */
/** @import { Encoders } from "./net.js" */

/** @param {string} name */
async function download(name) {
  const reply = await fetch(name);
  if (!reply.ok) throw new Error(`${name} could not be loaded (${reply.status})`);
  return reply;
}

/** @param {StartAt} startAt @param {Encoders} encoders */
async function load(startAt, encoders) {
  /** @type {[Site, ArrayBuffer]} */
  const [site, model] = await Promise.all([
    download("site.json").then((reply) => reply.json()),
    download("net.bin").then((reply) => reply.arrayBuffer()),
  ]);
  return new Standalone(startAt, await Net.load(model, encoders, site));
}

/** @param {StartAt} startAt @param {Encoders} encoders */
export function launch(startAt, encoders) {
  const backend = load(startAt, encoders);
  // For other scripts on the page, and for holding the page to Python's answers.
  Object.assign(globalThis, { oneply: backend });
  start(backend);
}
