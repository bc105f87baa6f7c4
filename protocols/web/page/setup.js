// The form for a new game.

import { html, part, typed } from "./elements.js";
import { isWatched, newSitting, usualNet } from "./sitting.js";

const WATCH = 2;

/**
 * @param {string} label @param {string} name @param {unknown} chosen
 * @param {[string, string | number][]} choices Each one's label and value.
 */
function field(label, name, chosen, choices) {
  const options = choices.map(([text, value]) =>
    html("option", { value, selected: String(value) === String(chosen) ? "" : null }, text),
  );
  return html("label", {}, label, html("select", { name }, ...options));
}

/** @param {(string | number)[]} values @returns {[string, string | number][]} */
const plain = (values) => values.map((value) => [String(value), value]);

/** @param {Game} game @param {number} index @param {NetPlayer} player */
function netFields(game, index, player) {
  const levels = plain(Array.from({ length: game.levels }, (_, below) => below + 1));
  levels[0][0] += " (easiest)";
  levels[game.levels - 1][0] += " (best)";
  const fields = [
    field("Level", `level${index}`, player.level, levels),
    field("Picker", `picker${index}`, player.picker, plain(game.pickers)),
    field("Net", `net${index}`, player.net, plain(game.nets)),
  ];
  return html("fieldset", {}, html("legend"), html("div", { class: "fields" }, ...fields));
}

/** @param {Game} game @param {Sitting} before */
function fill(game, before) {
  const seat = isWatched(before) ? WATCH : before.players.indexOf(null);
  const labels = [...game.sides.map((side) => `Play ${side}`), "Watch"];
  const seats = labels.map((label, value) => {
    const checked = value === seat ? "" : null;
    return html("label", {}, html("input", { type: "radio", name: "seat", value, checked }), label);
  });
  const known = before.players.filter((player) => player !== null);
  const nets = [0, 1].map((index) => netFields(game, index, known[index] ?? usualNet(game)));
  const settings = game.settings.map(({ name, choices, default: usual }) =>
    field(name, `rule ${name}`, before.line.rules[name] ?? usual, plain(choices)),
  );
  const starts = Object.entries(game.starts);
  if (starts.length) {
    settings.push(field("Handicap", "start", before.line.start, [["None", ""], ...starts]));
  }
  part("seats").replaceChildren(...seats);
  part("nets").replaceChildren(...nets);
  part("settings").replaceChildren(...settings);
  part("setup-error").textContent = typed("pasted", HTMLTextAreaElement).value = "";
  const arrange = () => {
    const watched = seats[WATCH].querySelector(":checked");
    nets[1].hidden = !watched;
    for (const [side, legend] of part("nets").querySelectorAll("legend").entries()) {
      legend.textContent = watched ? game.sides[side] : "Opponent";
    }
  };
  part("seats").onchange = arrange;
  arrange();
}

/** @param {Backend} backend @param {Game} game @param {FormData} form */
async function sittingFrom(backend, game, form) {
  const value = (/** @type {string} */ name) => String(form.get(name) ?? "");
  const nets = [0, 1].map((index) => ({
    net: value(`net${index}`),
    level: Number(value(`level${index}`)),
    picker: value(`picker${index}`),
  }));
  const players = [[null, nets[0]], [nets[0], null], nets][Number(value("seat"))];
  const rules = Object.fromEntries(game.settings.map(({ name }) => [name, value(`rule ${name}`)]));
  const text = typed("pasted", HTMLTextAreaElement).value;
  const { players: origin, ...line } = text.trim()
    ? await backend.read({ game: game.name, rules, text })
    : { rules, start: value("start") || null, moves: [], players: [] };
  return newSitting({ game: game.name, ...line }, players, origin);
}

/**
 * @param {Backend} backend @param {Game} game @param {Sitting} before
 * @param {(sitting: Sitting) => void} begin
 */
export function askForGame(backend, game, before, begin) {
  const [dialog, form] = [typed("setup", HTMLDialogElement), typed("setup-form", HTMLFormElement)];
  fill(game, before);
  part("setup-cancel").onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      begin(await sittingFrom(backend, game, new FormData(form)));
      dialog.close();
    } catch (error) {
      part("setup-error").textContent = error instanceof Error ? error.message : String(error);
    }
  };
  dialog.showModal();
}
