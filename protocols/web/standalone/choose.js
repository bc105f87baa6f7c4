// The twin of Engine.choose: levels, the rules that outrank any net, and the sampler.

import { Lookahead } from "./lookahead.js";
import { withoutOversights } from "./obvious.js";
import { PICKERS } from "./pickers.js";

/** @import { Opinion } from "./pickers.js" */
/** @import { Position } from "./position.js" */

const [WINS, SAVES_A_DRAW, ORDINARY, THROWS_A_WIN_AWAY, UNCONSIDERED, INVITES_A_LOSS, LOSES] = [
  0, 1, 2, 3, 4, 5, 6,
];
const [WELCOMES_A_DRAW_BELOW, AVOIDS_A_DRAW_ABOVE] = [0.35, 0.5];
const OPENING_TEMPERATURE = 0.25;

/** @param {string} move @param {Lookahead} view @param {Opinion} opinion */
function tierOf(move, view, { merits, outlook }) {
  const ending = view.endings.get(move);
  if (ending === 1 || ending === 0) return ending ? WINS : LOSES;
  if (ending && outlook < WELCOMES_A_DRAW_BELOW) return SAVES_A_DRAW;
  const ignoresThreat = view.urgent.size && !view.urgent.has(move);
  if (ignoresThreat || view.ceilings.get(move) === 0) return INVITES_A_LOSS;
  if (!merits.has(move)) return UNCONSIDERED;
  return view.mayDraw(move) && outlook > AVOIDS_A_DRAW_ABOVE ? THROWS_A_WIN_AWAY : ORDINARY;
}

/** @param {{ merit: number }[]} rivals The best first. @param {number} temperature */
function sample(rivals, temperature) {
  const weights = rivals.map(({ merit }) => Math.exp((merit - rivals[0].merit) / temperature));
  let left = Math.random() * weights.reduce((sum, weight) => sum + weight);
  for (const [at, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return at;
  }
  return 0;
}

/** @param {Position} position @param {Net} net @param {Partial<MoveRequest>} request @returns {Promise<Choice>} */
export async function choose(position, net, request) {
  const { site } = net;
  const person = net.likeAPerson?.(position, request.level ?? Infinity);
  const level = person ? null : site.levels[(request.level ?? Infinity) - 1];
  const picker = site.onlyPicker ?? request.picker ?? site.game.picker;
  const view = new Lookahead(position, net, request.multipv ?? 1);
  const pick = person?.picker ?? PICKERS[level && picker === "blend" ? "policy" : picker];
  const opinion = await pick(view);
  let temperature = request.temperature ?? site.temperature;
  if (person) temperature &&= Math.max(temperature, person.temperature);
  if (level) {
    let best = view.ranked(opinion.merits).slice(0, level.breadth);
    if (!view.urgent.size) {
      const sacrifice = level.sacrifices ? best.slice(0, 1) : [];
      best = [...sacrifice, ...withoutOversights(site.game.name, position, best)];
    }
    opinion.merits = new Map([...opinion.merits].filter(([move]) => best.includes(move)));
    temperature = Math.max(temperature, level.temperature);
  }
  if (temperature && !request.start && position.ply < site.variedPlies) {
    temperature = Math.max(temperature, OPENING_TEMPERATURE);
  }
  const order = view.moves
    .map((move) => {
      const merit = opinion.merits.get(move) ?? view.logPolicy.get(move) ?? 0;
      return { move, merit, tier: tierOf(move, view, opinion) };
    })
    .sort((one, other) => one.tier - other.tier || other.merit - one.merit);
  const rivals = order.filter(({ tier }) => tier === order[0].tier);
  if (temperature) order.unshift(...order.splice(sample(rivals, temperature), 1));
  const ranked = order.map(({ move }) => {
    const [logPolicy, expected] = [view.logPolicy.get(move), view.chances.get(move)?.expected];
    return {
      move,
      policy: logPolicy === undefined ? null : Math.exp(logPolicy),
      chances: expected === undefined || site.onlyPicker === "policy" ? null : { expected },
    };
  });
  return { move: order[0].move, ranked };
}
