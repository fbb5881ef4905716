/** Passing messages, which screen readers also announce. */

import { h } from "./dom.js";

const MOST_ON_SHOW = 2;
const BASE_MS = 3000;
const MS_PER_LETTER = 40;
const LONGEST_MS = 15_000;

/**
 * @param {string} message
 * @param {"done" | "news" | "bad"} [tone] News is what others did, which a wide screen shows in its log.
 */
export function toast(message, tone = "done") {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const node = h("p", { class: `toast ${tone}` }, message);
  // A dialog covers the shelf, and what went wrong in it must be seen.
  const dialog = tone === "bad" && document.querySelector("dialog[open]");
  if (dialog) node.setAttribute("role", "alert");
  (dialog || shelf).append(node);
  if (shelf.childElementCount > MOST_ON_SHOW) shelf.firstElementChild?.remove();
  setTimeout(() => node.remove(), Math.min(LONGEST_MS, BASE_MS + MS_PER_LETTER * message.length));
}
