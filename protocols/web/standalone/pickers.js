// The twins of engines/pickers/policy.py, value.py and blend.py.

import { flipped, wdl } from "./chances.js";

/** @import { Lookahead } from "./lookahead.js" */
/** @typedef {{ merits: Map<string, number>, outlook: number }} Opinion */

const [VALUE_UNIT, LEAST_CHANCE] = [0.04, 1e-38];
const [CANDIDATES, LEAST_SHARE_OF_FAVOURITE] = [8, 0.02];

/** @param {Map<string, number>} scores @param {string} move */
const of = (scores, move) => scores.get(move) ?? Number.NaN;

/** @param {Lookahead} view @param {string} move */
const after = (view, move) => view.chances.get(move) ?? wdl(Number.NaN, 0, 0);

/** @param {Chances} chances */
function merit(chances) {
  const [ours, theirs] = [chances, flipped(chances)].map((x) => Math.max(x.expected, LEAST_CHANCE));
  return Math.log(ours / theirs) / (4 * VALUE_UNIT);
}

/** @type {Record<string, (view: Lookahead) => Promise<Opinion>>} */
export const PICKERS = {
  async policy(view) {
    const likeliest = await view.likeliest();
    const others = likeliest.filter((move) => !view.mayDraw(move));
    const alternative = view.endings.size || view.mayDraw(likeliest[0]) ? others.slice(0, 1) : [];
    const shown = [...others.slice(0, view.lines), ...likeliest.filter(view.mayDraw)];
    await view.judge([...alternative, ...(view.lines > 1 ? shown : [])]);
    const outlook = view.chances.get(alternative[0])?.expected ?? view.outlook;
    return { merits: view.logPolicy, outlook };
  },
  async value(view) {
    const { shortlist, onlyPicker } = view.net.site;
    const most = onlyPicker === "value" ? Infinity : (shortlist ?? Infinity);
    const moves = view.moves.length > most ? await view.likeliest() : view.moves;
    await view.judge(moves.slice(0, Math.max(most, view.lines)));
    const candidates = [...moves.slice(0, most), ...view.endings.keys()];
    const merits = new Map(candidates.map((move) => [move, merit(after(view, move))]));
    return { merits, outlook: Math.max(...candidates.map((move) => after(view, move).expected)) };
  },
  async blend(view) {
    const likeliest = await view.likeliest();
    const draws = likeliest.filter(view.mayDraw);
    const others = likeliest.filter((move) => !view.mayDraw(move));
    const floor = of(view.logPolicy, others[0] ?? draws[0]) + Math.log(LEAST_SHARE_OF_FAVOURITE);
    const candidates = others.slice(0, CANDIDATES).filter((x) => of(view.logPolicy, x) >= floor);
    await view.judge([...draws, ...candidates, ...others.slice(0, view.lines)]);
    const merit = (/** @type {string} */ move) =>
      of(view.logPolicy, move) + view.net.site.valueWeight * after(view, move).expected;
    const [best] = (candidates.length ? candidates : draws).toSorted((a, b) => merit(b) - merit(a));
    const merits = new Map([...draws, ...candidates].map((move) => [move, merit(move)]));
    return { merits, outlook: after(view, best).expected };
  },
};
