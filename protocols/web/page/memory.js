// What outlives a reload. Each tab has its own games; the browser also keeps the latest of each
// kind, which a new tab can take up.

const VERSION = 1;

/** @typedef {"sessionStorage" | "localStorage"} Shelf */

/** @param {string} name */
const keyOf = (name) => `oneply:${location.pathname}:${name}`;

/** @param {Shelf} shelf @param {string} name */
function recall(shelf, name) {
  try {
    const kept = JSON.parse(window[shelf].getItem(keyOf(name)) ?? "null");
    return kept?.version === VERSION ? kept.value : null;
  } catch {
    return null;
  }
}

/** @param {Shelf} shelf @param {string} name @param {object} value */
function keep(shelf, name, value) {
  try {
    window[shelf].setItem(keyOf(name), JSON.stringify({ version: VERSION, value }));
  } catch {
    // Where storage is forbidden, the game still goes on.
  }
}

/** @param {string} game @returns {Sitting | null} */
export const sittingOfTab = (game) => recall("sessionStorage", game);

/** @param {string} game @returns {Sitting | null} */
export const latestSitting = (game) => recall("localStorage", game);

/** @param {Sitting} sitting */
export function keepSitting(sitting) {
  keep("sessionStorage", sitting.line.game, sitting);
  if (sitting.played) keep("localStorage", sitting.line.game, sitting);
}

/** @returns {Preferences} */
export const recallPreferences = () => ({
  theme: "auto",
  lettering: "kanji",
  speed: 2,
  ...recall("localStorage", "preferences"),
});

/** @param {Preferences} preferences */
export const keepPreferences = (preferences) => keep("localStorage", "preferences", preferences);
