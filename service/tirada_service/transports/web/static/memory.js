/** What this browser remembers. Where it refuses storage, things last until the page is closed. */

/**
 * @typedef {object} Seat A member's place in a campaign.
 * @property {string} id The member's.
 * @property {string} token
 * @property {string} campaign Its name.
 * @property {Api.GameSystem} system
 * @property {Api.Role} role
 * @property {boolean} [linkKept] Whether a GM has said that their own link is safe.
 * @property {Record<string, string>} [codes] Of the invitations made here, by their ids. The server keeps none.
 * @property {string} [characterId] The sheet last opened.
 * @property {{ id: string, title: "makeBatch" | "importRoster" }} [lastMade] The last job that made characters.
 * @property {{ pay?: string }} [counters] The d12 counter that last paid.
 *
 * @typedef {{ language: "es" | "en", ownDice: boolean, seats: Seat[], accepted: Record<string, string> }} Memory
 *   `accepted` has the seat that each invitation's code gave.
 */

/** @type {Partial<Memory>} */
const unsaved = {};

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @returns {Memory[K] | undefined}
 */
export function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(`tirada.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Memory} K
 * @param {K} key
 * @param {Memory[K]} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`tirada.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

/** @type {Map<string, unknown>} */
const unsavedForTab = new Map();

/**
 * What lasts only as long as this tab of the browser.
 * @param {string} key
 * @returns {unknown}
 */
export function recallForTab(key) {
  try {
    return (
      unsavedForTab.get(key) ?? JSON.parse(sessionStorage.getItem(`tirada.${key}`) ?? "null") ?? undefined
    );
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Undefined forgets it.
 */
export function rememberForTab(key, value) {
  unsavedForTab.delete(key);
  try {
    sessionStorage.removeItem(`tirada.${key}`);
    if (value !== undefined) sessionStorage.setItem(`tirada.${key}`, JSON.stringify(value));
  } catch {
    unsavedForTab.set(key, value);
  }
}

export const seats = () => recall("seats") ?? [];

/** @param {string} id */
export const seatOf = (id) => seats().find((seat) => seat.id === id);

/** @param {string} id */
const seatsBut = (id) => seats().filter((seat) => seat.id !== id);

/** @param {Seat} seat */
export const keepSeat = (seat) => remember("seats", [{ ...seatOf(seat.id), ...seat }, ...seatsBut(seat.id)]);

/** @param {string} id */
export const forgetSeat = (id) => remember("seats", seatsBut(id));
