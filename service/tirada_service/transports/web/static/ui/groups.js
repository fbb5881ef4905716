/** Fields made of fields. They have the shape of the API's input, so a refusal's path leads to its field. */

import { t } from "../language.js";
import { h } from "./dom.js";
import { announce, showFault } from "./fields.js";
import { button, icon } from "./parts.js";

/**
 * @import { Field } from "./fields.js"
 * @typedef {Record<string, Field | false | undefined>} Fields
 */

/**
 * An object.
 * @param {Fields} fields
 * @param {{ legend?: string, folded?: Fields }} [options] `folded` fields wait behind "More options".
 * @returns {Field<Record<string, unknown>>}
 */
export function group(fields, { legend, folded = {} } = {}) {
  /** @param {Fields} some */
  const laidOut = (some) =>
    h(
      "div",
      { class: "fields" },
      Object.values(some).map((each) => (each ? each.node : null)),
    );
  const all = { ...fields, ...folded };
  for (const [name, each] of Object.entries(all)) if (each) each.node.dataset.name = name;
  const node = h(
    legend ? "fieldset" : "div",
    { class: "group" },
    legend && h("legend", {}, legend),
    laidOut(fields),
    Object.values(folded).some(Boolean) &&
      h("details", {}, h("summary", {}, t("moreOptions")), laidOut(folded)),
  );
  return {
    node,
    read: () =>
      Object.fromEntries(Object.entries(all).flatMap(([name, each]) => (each ? [[name, each.read()]] : []))),
    blame([name, ...rest], fault) {
      const named = all[name];
      if (named && !named.node.hidden && named.blame(rest, fault)) return true;
      if (legend) showFault(node, fault.message);
      return Boolean(legend);
    },
  };
}

/**
 * A list that grows and shrinks.
 * @template T
 * @param {string} legend
 * @param {string} addLabel
 * @param {(value?: T) => Field} makeRow
 * @param {T[]} [values]
 * @param {{ ordered?: boolean }} [options] Whether a row can be moved up.
 * @returns {Field<unknown[]>}
 */
export function rows(legend, addLabel, makeRow, values = [], { ordered } = {}) {
  /** @type {Field[]} */
  const fields = [];
  const holder = h("div");
  const adder = button(`+ ${addLabel}`, addBlank, {
    class: "quiet",
    "aria-label": t("add", { what: addLabel }),
  });
  const node = h("fieldset", { class: "rows" }, h("legend", {}, legend), holder, adder);

  /** @param {T} [value] */
  function add(value) {
    const added = makeRow(value);
    const remover = button(icon("close"), remove, { class: "quiet", "aria-label": t("remove") });
    const raiser = ordered && button(icon("up"), raise, { class: "quiet raise", "aria-label": t("moveUp") });
    const row = h("div", { class: "row" }, added.node, remover, raiser);
    function raise() {
      const place = fields.indexOf(added);
      fields.splice(place - 1, 2, added, fields[place - 1]);
      row.after(/** @type {Element} */ (row.previousElementSibling));
      if (place === 1) remover.focus();
      announce(node);
    }
    function remove() {
      fields.splice(fields.indexOf(added), 1);
      row.remove();
      adder.focus();
      announce(node);
    }
    fields.push(added);
    holder.append(row);
    return row;
  }

  function addBlank() {
    /** @type {HTMLElement | null} */ (add().querySelector("input, select"))?.focus();
    announce(node);
  }

  // A draft says how many there were.
  node.addEventListener("rows", (event) => {
    const count = /** @type {CustomEvent<number>} */ (event).detail;
    while (fields.length < count) add();
    for (const surplus of fields.splice(count)) surplus.node.parentElement?.remove();
  });

  for (const value of values) add(value);
  return {
    node,
    read: () => fields.map((row) => row.read()),
    blame([index, ...rest], fault) {
      const row = fields[Number(index)];
      if (!row?.blame(rest, fault)) showFault(row?.node ?? node, fault.message);
      return true;
    },
  };
}

/**
 * A field that is shown and sent only while another has a certain value.
 * @template S, T
 * @param {Field<S>} source
 * @param {(value: S) => unknown} applies
 * @param {Field<T>} dependent
 * @returns {Field<T | undefined>}
 */
export function when(source, applies, dependent) {
  const update = () => dependent.node.toggleAttribute("hidden", !applies(source.read()));
  source.node.addEventListener("input", update);
  update();
  return { ...dependent, read: () => (dependent.node.hidden ? undefined : dependent.read()) };
}

/**
 * A field whose value is sent in another shape.
 * @template T, U
 * @param {Field<T>} inner
 * @param {(value: T) => U} reshape
 * @returns {Field<U>}
 */
export const mapped = (inner, reshape) => ({ ...inner, read: () => reshape(inner.read()) });
