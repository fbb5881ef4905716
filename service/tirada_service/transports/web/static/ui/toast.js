/** Passing messages, which screen readers also announce. */

import { asFailure } from "../api/transport.js";
import { h } from "./dom.js";

const MOST_ON_SHOW = 2;
const BASE_MS = 3000;
const MS_PER_LETTER = 40;
const LONGEST_MS = 15_000;

const shelf = () => /** @type {HTMLElement} */ (document.getElementById("toasts"));

/**
 * @param {string} message
 * @param {"done" | "late" | "news" | "bad"} [tone] Late is done, after a wait for the connection. News is what
 *   others did, which a wide screen shows in its log.
 */
export function toast(message, tone = "done") {
  const told = [...document.querySelectorAll(".toast.late")].some((each) =>
    each.textContent?.includes(message),
  );
  if (told && tone === "done") return;
  const node = h("p", { class: `toast ${tone}` }, message);
  // A dialog covers the shelf, and these must be seen.
  const dialog = (tone === "bad" || tone === "late") && document.querySelector("dialog[open]");
  if (dialog) {
    node.setAttribute("role", "alert");
    dialog.querySelector(".toast")?.remove();
    dialog.querySelector(".title")?.after(node);
  } else shelf().append(node);
  if (shelf().childElementCount > MOST_ON_SHOW) shelf().firstElementChild?.remove();
  setTimeout(() => node.remove(), Math.min(LONGEST_MS, BASE_MS + MS_PER_LETTER * message.length));
}

/** @param {unknown} error */
export function toastFailure(error) {
  const { code, message } = asFailure(error);
  toast(message, code === "SAVED" ? "late" : "bad");
}

/** @param {HTMLElement} dialog One that has closed. What it was saying goes on being said. */
export function rescueToasts(dialog) {
  for (const node of dialog.querySelectorAll(".toast")) {
    node.removeAttribute("role");
    shelf().append(node);
  }
}
