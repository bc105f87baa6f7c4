// The words and buttons around the board.

import { button, html, part, typed } from "./elements.js";
import { pieceIcon } from "./pieces.js";
import { describeNet, isWatched, outcomeOf, takeBackPoint } from "./sitting.js";

/** @param {Game} game @param {Sitting} sitting @param {View} view @param {boolean} latin */
export function showSeats(game, sitting, view, latin) {
  for (const [side, player] of sitting.players.entries()) {
    const own = Object.values(game.pieces).filter((piece) => piece.side === side);
    const emblem = own.find(({ name }) => name.endsWith("king")) ?? own[0];
    const seat = part(Boolean(side) === sitting.flipped ? "near-seat" : "far-seat");
    const about = game.sides[side] + (player ? ` · ${describeNet(player)}` : "");
    seat.classList.toggle("to-move", view.turn === side && !outcomeOf(sitting, view));
    seat.replaceChildren(
      pieceIcon(emblem, latin),
      html("strong", {}, player ? "oneply" : "You"),
      html("span", { class: "quiet" }, about),
      html("span", { class: "tally" }, String(view.tally[side] ?? "")),
    );
  }
}

/** @param {Game} game @param {Sitting} sitting @param {View} view */
function headline(game, sitting, view) {
  const outcome = outcomeOf(sitting, view);
  if (sitting.ply !== null) return view.ply ? `After move ${view.ply}` : "At the start";
  if (outcome) {
    const { winner, reason } = outcome;
    if (winner === null) return `Draw: ${reason}`;
    return `${sitting.players[winner] ? `${game.sides[winner]} wins` : "You win"}: ${reason}`;
  }
  if (sitting.players[view.turn]) {
    return sitting.paused ? "Paused" : `${game.sides[view.turn]} to move`;
  }
  if (view.legal.every(({ target }) => !target)) return "You have no move";
  const last = view.history.at(-1);
  if (last && !last.target) return `${game.sides[last.side]} passed. Your move`;
  return view.check ? "Check. Your move" : "Your move";
}

/** @param {Game} game @param {Sitting} sitting @param {View} view */
export function showStatus(game, sitting, view) {
  const [over, watched] = [Boolean(outcomeOf(sitting, view)), isWatched(sitting)];
  const names = sitting.origin.map((name) => name || "?");
  part("status").textContent = headline(game, sitting, view);
  part("detail").textContent = sitting.origin.some(Boolean) ? `From ${names.join(" – ")}` : "";
  part("watching").hidden = !watched || over;
  part("pause").textContent = sitting.paused ? "Go on" : "Pause";
  part("take-back").hidden = part("resign").hidden = watched;
  part("thoughts").hidden = !sitting.insight;
  typed("insight", HTMLInputElement).checked = sitting.insight;
  const disabled = {
    "take-back": takeBackPoint(sitting, view) < 0,
    resign: over,
    first: !view.ply,
    back: !view.ply,
    forward: sitting.ply === null,
    last: sitting.ply === null,
  };
  for (const [id, is] of Object.entries(disabled)) typed(id, HTMLButtonElement).disabled = is;
}

/** @param {[string, () => void][]} offers */
export function showOffers(offers) {
  part("offers").replaceChildren(...offers.map((x) => button(...x, { class: "primary" })));
}

/** @param {View} view @param {boolean} latin @param {(ply: number) => void} visit */
export function showMoves(view, latin, visit) {
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  const rows = [];
  let current = null;
  for (const [index, move] of view.history.entries()) {
    if (!move.side || !index) {
      rows.push(html("li", {}, html("span", { class: "quiet" }, `${rows.length + 1}.`)));
    }
    const isCurrent = index + 1 === view.ply;
    const made = button(latin ? move.latin : move.kanji, () => visit(index + 1), {
      class: move.side ? "second" : null,
      "aria-current": isCurrent ? "true" : null,
      tabindex: isCurrent ? 0 : -1,
    });
    rows.at(-1)?.append(made);
    if (isCurrent) current = made;
  }
  list.replaceChildren(...rows);
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });
}
