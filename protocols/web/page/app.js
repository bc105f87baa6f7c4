// Joins the page's controls to the table.

import { html, part, typed } from "./elements.js";
import { hasKanji } from "./fonts.js";
import { keepPreferences, recallPreferences, sittingOfTab } from "./memory.js";
import { askForGame } from "./setup.js";
import { newSitting, recordRequest, usualNet } from "./sitting.js";
import { complain, Table } from "./table.js";

const preferences = recallPreferences();

/** @param {Game} game */
function sittingAt(game) {
  const rules = Object.fromEntries(game.settings.map((x) => [x.name, x.default]));
  const line = { game: game.name, rules, start: null, moves: [] };
  return sittingOfTab(game.name) ?? newSitting(line, [null, usualNet(game)]);
}

/** @param {Game[]} games */
function showNamedGame(games) {
  const game = games.find(({ name }) => location.hash === `#${name}`) ?? games[0];
  const links = games.map(({ name, title }) =>
    html("a", { href: `#${name}`, "aria-current": name === game.name ? "page" : null }, title),
  );
  part("games").replaceChildren(...links);
  part("lettering-choice").hidden = !Object.values(game.pieces).some(({ kanji }) => kanji);
  document.title = `${game.title} · oneply`;
  return game;
}

/** @param {Table} table */
async function download(table) {
  const { name, text } = await table.backend.record(recordRequest(table.sitting));
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Table} table */
async function offerNewGame(table) {
  // A net may have been trained since the page was loaded.
  const { games } = await table.backend.games();
  table.game = games.find(({ name }) => name === table.game.name) ?? table.game;
  askForGame(table.backend, table.game, table.sitting, (sitting) => table.change(sitting));
}

/** @param {Table} table */
function wireControls(table) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    new: () => offerNewGame(table),
    "take-back": () => table.takeBack(),
    resign: () => table.resign(),
    pause: () => table.change({ paused: !table.sitting.paused, ply: null }),
    flip: () => table.change({ flipped: !table.sitting.flipped }),
    insight: () => table.change({ insight: !table.sitting.insight }),
    download: () => download(table),
    first: () => table.visit(0),
    back: () => table.step(-1),
    forward: () => table.step(1),
    last: () => table.visit(Infinity),
  };
  for (const [id, act] of Object.entries(actions)) {
    part(id).addEventListener("click", () => Promise.resolve(act()).catch(complain));
  }
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };
  addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.closest("dialog, select, [type=range]");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
}

/** @param {() => void} redraw */
function wirePreferences(redraw) {
  const theme = typed("theme", HTMLSelectElement);
  const lettering = typed("lettering", HTMLSelectElement);
  const speed = typed("speed", HTMLInputElement);
  theme.value = preferences.theme;
  speed.valueAsNumber = preferences.speed;
  lettering.disabled = !hasKanji();
  lettering.value = lettering.disabled ? "latin" : preferences.lettering;
  for (const control of [theme, lettering, speed]) {
    control.addEventListener("change", () => {
      document.documentElement.dataset.theme = preferences.theme = theme.value;
      preferences.speed = speed.valueAsNumber;
      if (!lettering.disabled) preferences.lettering = lettering.value;
      keepPreferences(preferences);
      redraw();
    });
  }
  return () => ({ latin: lettering.value === "latin", speed: preferences.speed });
}

/** @param {Promise<Backend>} loading */
export async function start(loading) {
  document.documentElement.dataset.theme = preferences.theme;
  try {
    const backend = await loading;
    const { games } = await backend.games();
    const first = showNamedGame(games);
    const taste = wirePreferences(() => table.change());
    const table = new Table(backend, first, sittingAt(first), taste);
    wireControls(table);
    addEventListener("hashchange", () => {
      table.game = showNamedGame(games);
      table.change(sittingAt(table.game));
    });
    table.change();
  } catch (error) {
    complain(error);
  }
  part("loading").hidden = true;
}
