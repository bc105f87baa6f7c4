// One game as a player sits at it: who plays, how it stands, and how it is taken back.

/** A name for its file: the time, and digits that tell two tabs apart. */
function newId() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const time = local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  return `${time}-${Math.floor(1000 + 9000 * Math.random())}`;
}

/**
 * @param {Line} line @param {Sitting["players"]} players @param {string[]} origin
 * @returns {Sitting}
 */
export const newSitting = (line, players, origin = []) => ({
  id: newId(),
  line,
  players,
  origin,
  played: false,
  resigned: null,
  ply: null,
  flipped: players[1] === null,
  paused: false,
  insight: false,
});

/** @param {Game} game @returns {NetPlayer} */
export const usualNet = (game) => ({
  net: game.nets[0],
  level: game.levels / 2,
  picker: game.picker,
});

/** @param {Sitting} sitting */
export const isWatched = (sitting) => sitting.players.every(Boolean);

/** @param {Sitting} sitting @param {View} view @returns {Outcome | null} */
export function outcomeOf({ resigned }, view) {
  return (
    view.outcome ?? (resigned === null ? null : { winner: 1 - resigned, reason: "resignation" })
  );
}

/** The number of moves to keep, or -1 if the person has made none.
 * @param {Sitting} sitting @param {View} view */
export function takeBackPoint(sitting, view) {
  if (sitting.resigned !== null) return sitting.line.moves.length;
  return view.history.findLastIndex(({ side, target }) => target && !sitting.players[side]);
}

/** @param {NetPlayer} player */
export const describeNet = ({ net, level, picker }) => `${net}, level ${level}, ${picker}`;

/** @param {Sitting} sitting @returns {RecordRequest} */
export const recordRequest = ({ line, players, resigned }) => ({
  ...line,
  players: players.map((x) => (x ? `oneply (${describeNet(x)})`.slice(0, 255) : "Human")),
  resigned,
});
