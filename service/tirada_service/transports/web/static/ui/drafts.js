/**
 * What was typed into a form and not sent. It lasts as long as the browser's tab, through a reload too.
 *
 * A control is known by the names of the fields around it, which are the same in every language. Only what
 * differs from how the form began is kept, and never a password or an address, which may hold a secret. Nor is
 * a value that the page has worked out, which `data-derived` marks.
 */

import { outbox } from "../api/outbox.js";
import { t } from "../language.js";
import { recallForTab, rememberForTab } from "../memory.js";
import { announce } from "./fields.js";
import { hint } from "./parts.js";
import { toast } from "./toast.js";

/**
 * @typedef {HTMLInputElement | HTMLFieldSetElement} Control A fieldset is a list of rows.
 * @typedef {string | boolean | number} State Its text, whether it is ticked, or how many rows it has.
 * @typedef {{ typed: [string, State][], origin?: unknown }} Draft
 */

const UNKEPT = "[type=password], [inputmode=url], [type=file], [type=search], [readonly]";
const KEPT = `input:not(${UNKEPT}), select, textarea, .rows`;

/** The key of the draft in the latest dialog. */
let lastInDialog = "";

/** @param {Control} control */
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";

/**
 * @param {Element} node
 * @returns {string}
 */
function pathTo(node) {
  const holder = node.parentElement;
  if (!holder || node instanceof HTMLFormElement) return "";
  const step = node.matches(".row") ? [...holder.children].indexOf(node) : node.getAttribute("data-name");
  return pathTo(holder) + (step === null ? "" : `/${step}`);
}

/** @param {HTMLElement} form */
function controlsOf(form) {
  /** @type {Map<string, Control>} */
  const controls = new Map();
  for (const control of /** @type {NodeListOf<Control>} */ (form.querySelectorAll(KEPT))) {
    let key = pathTo(control) + (isTicked(control) ? `=${control.getAttribute("value")}` : "");
    while (controls.has(key)) key += "'";
    controls.set(key, control);
  }
  return controls;
}

/**
 * @param {Control} control
 * @returns {State}
 */
function stateOf(control) {
  if (control instanceof HTMLFieldSetElement) return control.querySelectorAll(":scope > div > .row").length;
  return isTicked(control) ? control.checked : control.value;
}

/**
 * What was chosen from a list may have left it since.
 * @param {Element} control
 * @param {State} state
 */
const isOffered = (control, state) =>
  !(control instanceof HTMLSelectElement) || [...control.options].some(({ value }) => value === state);

/**
 * @param {Control} control
 * @param {State} state
 */
function setState(control, state) {
  if (control instanceof HTMLFieldSetElement)
    control.dispatchEvent(new CustomEvent("rows", { detail: state }));
  else if (isTicked(control)) control.checked = Boolean(state);
  else if (isOffered(control, state)) control.value = String(state);
  control.closest("details")?.setAttribute("open", "");
  announce(control);
}

/** @param {HTMLElement} form */
const statesOf = (form) =>
  new Map(
    [...controlsOf(form)]
      .filter(([, control]) => !control.matches("[data-derived]"))
      .map(([key, control]) => [key, stateOf(control)]),
  );

/**
 * @param {Map<string, State>} before
 * @param {HTMLElement} form
 */
const changedSince = (before, form) =>
  [...statesOf(form)].filter(([key, state]) => before.get(key) !== state);

/**
 * @param {HTMLElement} form
 * @param {[string, State][]} states
 */
function setStates(form, states) {
  let controls = controlsOf(form);
  for (const [key, state] of states) {
    // An earlier one may have brought it into being.
    if (!controls.has(key)) controls = controlsOf(form);
    const control = controls.get(key);
    if (control) setState(control, state);
  }
}

/**
 * Changes in a form just what differs between two drawings of its fields, and leaves the rest as it was typed.
 * @param {HTMLElement} form
 * @param {HTMLElement} before
 * @param {HTMLElement} after
 */
export function mirror(form, before, after) {
  const changed = changedSince(statesOf(before), after);
  setStates(form, changed);
  // A field that has held something is cleared when it is made blank, and not just left out.
  const controls = controlsOf(form);
  for (const [key, state] of changed) {
    const control = controls.get(key);
    if (state && control?.matches("[type=text], textarea")) Object.assign(control, { defaultValue: state });
  }
}

/**
 * Each seat has its own, and so has the first screen.
 * @param {unknown} subject What tells a form from others, as JSON.
 */
export const keyOfDraft = (subject) =>
  `draft ${location.hash.split("/")[1] ?? ""} ${JSON.stringify(subject)}`;

/** @param {string} key */
const draftAt = (key) => /** @type {Draft | undefined} */ (recallForTab(key));

/**
 * What an editor showed when its draft was begun.
 * @param {unknown} subject
 */
export const originOfDraft = (subject) => draftAt(keyOfDraft(subject))?.origin;

/** @param {HTMLFormElement | null} form */
export const isSending = (form) => Boolean(form?.querySelector(".submit > [aria-busy]"));

/**
 * Has an editor's draft begin from newer values.
 * @param {HTMLFormElement} form
 * @param {unknown} origin
 * @param {HTMLElement} drawing Of its fields with those values.
 */
export const rebase = (form, origin, drawing) =>
  form.dispatchEvent(new CustomEvent("rebased", { detail: { origin, drawing } }));

/**
 * @param {HTMLFormElement} form
 * @param {string} key
 */
function restore(form, key) {
  const draft = draftAt(key);
  if (!draft) return;
  setStates(form, draft.typed);
  if (form.closest("dialog")) form.prepend(hint(t("draftKept")));
}

/** @type {WeakMap<HTMLFormElement, string>} */
const keys = new WeakMap();

// A form that was opened again while its call waited is blank, until the call gives its draft back.
outbox.addEventListener("refused", (event) => {
  const key = /** @type {CustomEvent<string>} */ (event).detail;
  for (const form of document.forms) if (keys.get(form) === key && !isSending(form)) restore(form, key);
});

/**
 * Fills a form in as it was left, and keeps what is typed until the form hears "sent" or "dismissed".
 * @param {HTMLFormElement} form
 * @param {string} key
 * @param {unknown} [origin] What an editor began from.
 */
export function keepDraft(form, key, origin) {
  let began = statesOf(form);
  keys.set(form, key);
  if (form.closest("dialog")) lastInDialog = key;
  restore(form, key);

  function keep() {
    const typed = changedSince(began, form);
    rememberForTab(key, typed.length ? { typed, origin } : undefined);
  }
  form.addEventListener("input", ({ target }) => target === form || isSending(form) || keep());
  form.addEventListener("rebased", (event) => {
    const { detail } = /** @type {CustomEvent<{ origin: unknown, drawing: HTMLElement }>} */ (event);
    [origin, began] = [detail.origin, statesOf(detail.drawing)];
    keep();
  });
  for (const end of ["sent", "dismissed"]) form.addEventListener(end, () => rememberForTab(key, undefined));
}

/** Before the page takes a dialog away unasked, notes whether something was typed in it. */
export function noteInterruption() {
  const title = document.querySelector("dialog[open]:has(form) h2")?.textContent;
  if (title && draftAt(lastInDialog)) rememberForTab("interrupted", title);
}

/** Says where to find what was being typed. */
export function tellOfInterruption() {
  const title = recallForTab("interrupted");
  if (title) toast(t("draftAside", { title: String(title) }));
  rememberForTab("interrupted", undefined);
}
