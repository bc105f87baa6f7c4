// Whether a reply could end a game by repetition. Boards are compared, and the reply is not made.

/** @import { Position } from "../position.js" */

/** The game's earlier positions with the same mover that stood this many times.
 * @template {Position & { key: string }} P @param {P} position @param {number} times */
export function seen(position, times) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return position.line().filter(({ key, turn }) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return turn === position.turn && counts.get(key) === times;
  });
}

/** Whether a legal move leaves the squares as they were. @param {Position} position @param {Position} earlier */
export function isOneMoveFrom(position, earlier) {
  const [{ files, ranks, cells: now }, { cells: then }] = [position.board(), earlier.board()];
  const name = (/** @type {number} */ at) =>
    files[at % files.length] + ranks[Math.floor(at / files.length)];
  const changed = [...now.keys()].filter((at) => now[at] !== then[at]);
  const [target, source] = [changed.find((at) => then[at]), changed.find((at) => !then[at])];
  if (target === undefined || changed.length !== (source === undefined ? 1 : 2)) return false;
  const piece = then[target];
  if (source === undefined) {
    const isOwn = (piece === piece.toLowerCase()) === Boolean(position.turn);
    return isOwn && position.legal().includes(`${piece.toUpperCase()}*${name(target)}`);
  }
  const promotion = piece === now[source] ? "" : "+";
  return (
    piece === promotion + now[source] &&
    position.legal().includes(name(source) + name(target) + promotion)
  );
}
