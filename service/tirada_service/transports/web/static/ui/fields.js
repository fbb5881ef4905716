/** The single fields of a form. Each reads its own value, and shows the refusals that it caused. */

import { t } from "../language.js";
import { h, newId } from "./dom.js";
import { button } from "./parts.js";
import { isAmbiguous, parseNumber, typedAs } from "./typed-numbers.js";

/**
 * @template [T=unknown]
 * @typedef {object} Field
 * @property {HTMLElement} node
 * @property {() => T} read Undefined where the API should use its default. May throw `Unreadable`.
 * @property {(path: string[], fault: Fault) => boolean} blame Shows a fault, if the path leads to a field.
 */

/**
 * @typedef {{ message: string, nextDie?: number | null }} Fault
 * @typedef {{ value: string, label: string, detail?: string }} Option
 */

/** GraphQL's `Int` has 32 bits. */
export const LARGEST = 2 ** 31 - 1;

/** What was typed cannot be sent at all. */
export class Unreadable extends Error {
  /**
   * @param {HTMLElement} node The field's.
   * @param {string} message
   */
  constructor(node, message) {
    super(message);
    this.node = node;
  }
}

/**
 * A field's value, or undefined while it cannot be read.
 * @template T
 * @param {Field<T>} field
 */
export function legible({ read }) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/**
 * @param {HTMLElement} node
 * @param {string} message
 */
export function showFault(node, message) {
  const id = newId();
  node.append(h("p", { class: "fault", role: "alert", id }, message));
  const control = node.matches(".field") ? node.querySelector("input, select, textarea") : null;
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", id);
  node.closest("details")?.setAttribute("open", "");
}

/** @param {HTMLElement} node */
export function clearFaults(node) {
  for (const fault of node.querySelectorAll(".fault")) fault.remove();
  for (const control of node.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/**
 * Tells the form of a change that was not typed.
 * @param {HTMLElement} node
 */
export const announce = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * Sets a control's value as if it had been typed.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string | number} value
 */
export function write(control, value) {
  control.value = String(value);
  announce(control);
}

/**
 * @template T
 * @param {HTMLElement} node
 * @param {() => T} read
 * @returns {Field<T>}
 */
export function field(node, read) {
  return {
    node,
    read,
    blame(_, { message }) {
      showFault(node, message);
      return true;
    },
  };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 * @param {HTMLElement} [around] What holds the control, if it does not stand alone.
 */
export function labelled(label, control, hint, around = control) {
  control.id = newId();
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    around,
    hint && h("small", {}, hint),
  );
}

/**
 * @param {string} label
 * @param {object} [options]
 * @param {string | null} [options.value]
 * @param {string} [options.hint]
 * @param {string} [options.example]
 * @param {boolean} [options.optional] Left out when blank, unless that clears the value it began with.
 * @param {boolean} [options.narrow] Whether half a line is enough for it.
 * @param {"line" | "prose" | "dice" | "secret"} [options.kind]
 */
export function text(label, { value, hint, example, optional, narrow, kind = "line" } = {}) {
  const verbatim = kind === "dice" && { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  const control =
    kind === "prose"
      ? h("textarea", { rows: 2 })
      : h("input", { type: kind === "secret" ? "password" : "text", autocomplete: "off", ...verbatim });
  control.defaultValue = value ?? "";
  control.placeholder = example ?? "";
  // The API clears dice with a null, and prose with an empty text.
  const cleared = kind === "dice" ? null : "";
  function read() {
    if (control.value.trim()) return control.value;
    if (optional) return control.defaultValue ? cleared : undefined;
    if (kind === "dice") throw new Unreadable(node, t("needsDice"));
    return control.value;
  }
  const node = labelled(label, control, hint);
  node.classList.toggle("narrow", Boolean(narrow));
  return { ...field(node, read), control };
}

/**
 * A number, to type or to step. `least` and `most` only stop the steps: the server judges what is typed.
 * @param {string} label
 * @param {object} [options]
 * @param {number | null} [options.value]
 * @param {number} [options.least]
 * @param {number} [options.most]
 * @param {string} [options.hint]
 * @param {boolean} [options.optional] Left out when blank, or null if that clears the value it began with.
 * @param {boolean} [options.decimal]
 */
export function number(label, { value, least = -LARGEST, most = LARGEST, hint, optional, decimal } = {}) {
  // A phone's number pad has no minus sign.
  const inputmode = least < 0 ? "text" : decimal ? "decimal" : "numeric";
  const control = h("input", { type: "text", inputmode, autocomplete: "off" });
  control.defaultValue = typeof value === "number" ? typedAs(value) : "";
  /** @param {number} by */
  function step(by) {
    const typed = control.value.trim() ? parseNumber(control.value) : 0;
    if (Number.isNaN(typed)) control.select();
    else write(control, typedAs(Math.min(most, Math.max(least, typed + by))));
  }
  const stepper = h(
    "div",
    { class: "stepper" },
    button("−", () => step(-1), { "aria-label": t("less", { what: label }) }),
    control,
    button("+", () => step(1), { "aria-label": t("more", { what: label }) }),
  );
  const node = labelled(label, control, hint, stepper);
  node.classList.add("narrow");

  function read() {
    if (optional && !control.value.trim()) return control.defaultValue ? null : undefined;
    if (isAmbiguous(control.value)) {
      const typed = control.value.trim();
      throw new Unreadable(node, t("ambiguousNumber", { typed, plain: typed.replace(/[.,]/, "") }));
    }
    const typed = parseNumber(control.value);
    if (Math.abs(typed) > LARGEST) throw new Unreadable(node, t("tooLarge"));
    if (decimal ? Number.isNaN(typed) : !Number.isInteger(typed)) {
      throw new Unreadable(node, t(decimal ? "needsNumber" : "needsWholeNumber"));
    }
    return typed;
  }
  return { ...field(node, read), control };
}

/**
 * @param {string} label
 * @param {boolean} [checked]
 */
export function toggle(label, checked = false) {
  const control = h("input", { type: "checkbox", checked });
  return field(
    h("div", { class: "field" }, h("label", { class: "toggle" }, control, label)),
    () => control.checked,
  );
}

/**
 * One of many. An option whose value is empty reads as undefined.
 * @param {string} label
 * @param {Option[]} options
 * @param {string} [chosen]
 */
export function select(label, options, chosen) {
  const entries = options.map(({ value, label }) => new Option(label, value, false, value === chosen));
  const control = h("select", {}, entries);
  const node = labelled(label, control);
  return field(node, () => {
    if (!options.length) throw new Unreadable(node, t("nothingToChoose"));
    return control.value || undefined;
  });
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} legend
 * @param {Option[]} options
 * @param {string[]} chosen
 */
function chips(type, legend, options, chosen) {
  const name = newId();
  const controls = options.map(({ value }) =>
    h("input", { type, name, value, checked: chosen.includes(value) }),
  );
  const labels = options.map(({ label, detail }, index) =>
    h("label", { class: "chip" }, controls[index], h("span", {}, label, detail && h("small", {}, detail))),
  );
  const wordy = options.some(({ detail }) => (detail?.length ?? 0) > 40);
  const node = h(
    "fieldset",
    { class: "field" },
    h("legend", {}, legend),
    h("div", { class: wordy ? "chips wordy" : "chips" }, labels),
  );
  return field(node, () => options.filter((_, index) => controls[index].checked).map(({ value }) => value));
}

/**
 * One of a few, all on show.
 * @param {string} legend
 * @param {Option[]} options
 * @param {string} [chosen]
 * @returns {Field<string | undefined>}
 */
export function choice(legend, options, chosen = options[0]?.value) {
  const all = chips("radio", legend, options, [chosen]);
  return { ...all, read: () => all.read()[0] || undefined };
}

/**
 * @param {string} legend
 * @param {Option[]} options
 * @param {string[]} [chosen]
 */
export function several(legend, options, chosen = []) {
  const all = chips("checkbox", legend, options, chosen);
  /** @type {Field["blame"]} */
  const blame = (path, fault) => all.blame(path, all.read().length ? fault : { message: t("needsOne") });
  return { ...all, blame };
}

/** @param {{ name: string, id?: string }[]} things */
export const optionsOf = (things) => things.map(({ id, name }) => ({ value: id ?? name, label: name }));

/** @param {string | null} [value] */
export const descriptionField = (value) => text(t("description"), { value, kind: "prose", optional: true });
