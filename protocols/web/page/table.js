// Runs the game on show: every change goes through `change`, which draws it and lets a net reply.

import { Picture } from "./board.js";
import { part, typed } from "./elements.js";
import { Gestures } from "./gestures.js";
import { keepSitting, latestSitting } from "./memory.js";
import { showMoves, showOffers, showSeats, showStatus } from "./panel.js";
import { Unreachable } from "./server.js";
import { isWatched, outcomeOf, recordRequest, takeBackPoint } from "./sitting.js";
import { showCandidates, showGraph } from "./thoughts.js";

// In milliseconds. A reply that came at once would be missed.
const REPLY_DELAY = 300;
const WATCH_DELAYS = [3000, 1500, 700, 250, 0];
const RETRY_DELAY = 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {unknown} error */
export function complain(error) {
  part("notice").textContent = error instanceof Error ? error.message : String(error);
}

export class Table {
  /** @type {View | null} */
  #view = null;
  #round = new AbortController();
  #gestures = new Gestures(typed("board", SVGSVGElement), (move) => this.#play(move));

  /**
   * @param {Backend} backend @param {Game} game @param {Sitting} sitting
   * @param {() => { latin: boolean, speed: number }} taste
   */
  constructor(backend, game, sitting, taste) {
    this.backend = backend;
    this.game = game;
    this.sitting = sitting;
    this.taste = taste;
  }

  /** @param {Partial<Sitting>} changes */
  change(changes = {}) {
    this.sitting = { ...this.sitting, ...changes };
    keepSitting(this.sitting);
    this.#round.abort();
    this.#round = new AbortController();
    const { signal } = this.#round;
    this.#view = null;
    this.#gestures.wait();
    showOffers([]);
    part("table").ariaBusy = "true";
    this.#proceed(signal).catch(async (error) => {
      if (signal.aborted) return;
      complain(error);
      part("table").hidden = false;
      await sleep(RETRY_DELAY);
      if (error instanceof Unreachable && !signal.aborted) this.change();
    });
  }

  /** @param {string[]} moves @param {boolean} played */
  #setMoves(moves, played = this.sitting.played) {
    this.change({ line: { ...this.sitting.line, moves }, played, ply: null, resigned: null });
  }

  /** @param {string} move */
  #play(move) {
    this.#setMoves([...this.sitting.line.moves, move], true);
  }

  /** @param {number} ply */
  visit = (ply) => {
    this.change({ ply: ply >= this.sitting.line.moves.length ? null : Math.max(0, ply) });
  };

  /** @param {number} plies */
  step(plies) {
    this.visit((this.sitting.ply ?? this.sitting.line.moves.length) + plies);
  }

  async takeBack() {
    const { line } = this.sitting;
    const view = this.#view ?? (await this.backend.view({ ...line, ply: null }));
    const kept = takeBackPoint(this.sitting, view);
    if (kept >= 0) this.#setMoves(line.moves.slice(0, kept));
  }

  resign() {
    this.change({ resigned: this.sitting.players.indexOf(null), played: true, ply: null });
  }

  /** A net that has since been removed gives way to the first. @param {NetPlayer | null} [player] */
  #netOf(player) {
    return player && this.game.nets.includes(player.net) ? player.net : this.game.nets[0];
  }

  /** @param {View} view @param {Move[]} offered */
  #offers(view, offered) {
    const { line, ply, played } = this.sitting;
    /** @type {[string, () => void][]} */
    const offers = [];
    for (const { label, move } of offered) {
      if (label) offers.push([label, () => this.#play(move)]);
    }
    if (ply !== null) {
      offers.push(["Play from here", () => this.#setMoves(line.moves.slice(0, ply))]);
    }
    const latest = !played && !view.history.length && latestSitting(line.game);
    if (latest) offers.push(["Go back to your last game", () => this.change(latest)]);
    return offers;
  }

  /** @param {View} view @param {boolean} isOurTurn */
  #draw(view, isOurTurn) {
    const { game, sitting } = this;
    const { latin } = this.taste();
    const picture = new Picture(game, view, { latin, flipped: sitting.flipped });
    const offered = isOurTurn ? view.legal : [];
    part("notice").textContent = "";
    part("table").hidden = false;
    part("stage").style.setProperty("--aspect", `${picture.layout.width / picture.layout.height}`);
    this.#gestures.show(picture, offered);
    showSeats(game, sitting, view, latin);
    showStatus(game, sitting, view);
    showOffers(this.#offers(view, offered));
    showMoves(view, latin, this.visit);
    return picture;
  }

  /** @param {Picture} picture @param {AbortSignal} signal */
  async #showThoughts(picture, signal) {
    const { backend, game, sitting } = this;
    const { view, look } = picture;
    const net = this.#netOf(sitting.players[view.turn] ?? sitting.players[1 - view.turn]);
    const shown = { ...sitting.line, moves: sitting.line.moves.slice(0, view.ply), net };
    const question = { ...shown, temperature: 0, multipv: game.lines };
    const choice = view.legal.length ? await backend.move(question) : null;
    const { expected } = await backend.graph({ ...sitting.line, net });
    signal.throwIfAborted();
    if (choice) picture.hint(choice);
    showCandidates(view, choice, look.latin);
    showGraph(game, expected, view.ply, this.visit);
  }

  /** @param {AbortSignal} signal */
  async #proceed(signal) {
    const { backend, sitting } = this;
    const delay = sleep(isWatched(sitting) ? WATCH_DELAYS[this.taste().speed] : REPLY_DELAY);
    const view = await backend.view({ ...sitting.line, ply: sitting.ply });
    signal.throwIfAborted();
    this.#view = view;
    const [over, mover] = [outcomeOf(sitting, view), sitting.players[view.turn]];
    const goesOn = !over && sitting.ply === null;
    const picture = this.#draw(view, goesOn && !mover);
    if (over && sitting.played && sitting.ply === null) {
      const { saved } = await backend.record({ ...recordRequest(sitting), save_as: sitting.id });
      signal.throwIfAborted();
      if (saved) part("detail").textContent = `Saved as ${saved}`;
    }
    if (sitting.insight) await this.#showThoughts(picture, signal);
    if (goesOn && mover && !sitting.paused) {
      const { move } = await backend.move({ ...sitting.line, ...mover, net: this.#netOf(mover) });
      await delay;
      signal.throwIfAborted();
      this.#play(move);
    } else {
      part("table").ariaBusy = "false";
    }
  }
}
