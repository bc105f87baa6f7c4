// The twin of engines/pace.py, with no clock.

const [LEAST_EFFORT, MOST_EFFORT, EFFORT_PER_NAT] = [0.15, 2.5, 0.8];
const [OPENING_PLIES, SCORE_PER_NAT] = [12, 0.03];

/** @param {Choice["ranked"]} ranked */
function doubt(ranked) {
  const liked = ranked.flatMap(({ policy }) => policy || []);
  const judged = ranked.flatMap((x) =>
    x.chances ? Math.exp(x.chances.expected / SCORE_PER_NAT) : [],
  );
  const weights = liked.length ? liked : judged;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.reduce((sum, weight) => sum - (weight / total) * Math.log(weight / total), 0);
}

/** In multiples of the time for an ordinary move.
 * @param {import("./position.js").Position} position @param {Choice["ranked"]} ranked */
export function effort(position, ranked) {
  const [{ move, chances }] = ranked;
  const wins = position.play(move).outcome()?.winner === position.turn;
  if (wins || position.urgentMoves().length) return LEAST_EFFORT;
  const novelty = Math.min(1, (position.pliesPlayed() + 2) / OPENING_PLIES);
  const tension = 1 - Math.abs((chances?.expected ?? 0.5) - 0.5);
  return Math.min(LEAST_EFFORT + EFFORT_PER_NAT * doubt(ranked) * novelty * tension, MOST_EFFORT);
}
