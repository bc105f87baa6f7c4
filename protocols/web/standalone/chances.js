// The twin of Wdl in engines/scores.py.

/** @param {number} win @param {number} draw @param {number} loss @returns {Chances} */
export const wdl = (win, draw, loss) => ({ win, draw, loss, expected: win + draw / 2 });

/** @param {Chances} chances */
export const flipped = ({ win, draw, loss }) => wdl(loss, draw, win);

/** @param {number} result */
export const certain = (result) =>
  wdl(Number(result === 1), Number(result === 0.5), Number(result === 0));
