// What the net thinks, beside the board: every move's figures, and the game's course.

import { html, part, svg, typed } from "./elements.js";

const [WIDTH, HEIGHT] = [320, 70];

/** @param {number | null | undefined} share */
const percent = (share) => (typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "–");

/** @param {View} view @param {Choice | null} choice @param {boolean} latin */
export function showCandidates(view, choice, latin) {
  const names = new Map(view.legal.map((x) => [x.move, latin ? x.latin : x.kanji]));
  const rows = (choice?.ranked ?? []).map(({ move, policy, chances }) => {
    const cells = [names.get(move) ?? move, percent(policy), percent(chances?.expected)];
    return html("tr", {}, ...cells.map((text) => html("td", {}, text)));
  });
  part("candidate-rows").replaceChildren(...rows);
}

/**
 * @param {Game} game @param {number[]} expected For the first side, after each move.
 * @param {number} ply @param {(ply: number) => void} visit
 */
export function showGraph(game, expected, ply, visit) {
  const graph = typed("graph", SVGSVGElement);
  graph.toggleAttribute("hidden", !expected.length);
  const moves = Math.max(1, expected.length - 1);
  const values = expected.length === 1 ? [expected[0], expected[0]] : expected;
  // The light area is the light side's, whichever of them moves first.
  const light = Math.max(0, game.sides.indexOf("White"));
  const points = values.map((x, at) => `${(WIDTH * at) / moves},${HEIGHT * (light ? x : 1 - x)}`);
  const now = (WIDTH * ply) / moves;
  const title = `${game.sides[0]}'s win rate over the game; now ${percent(expected[ply])}`;
  graph.replaceChildren(
    svg("title", {}, title),
    svg("polygon", { class: "light-side", points: `0,${HEIGHT} ${points} ${WIDTH},${HEIGHT}` }),
    svg("line", { x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "now", x1: now, x2: now, y2: HEIGHT }),
  );
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    visit(Math.round(((clientX - left) / width) * moves));
  };
}
