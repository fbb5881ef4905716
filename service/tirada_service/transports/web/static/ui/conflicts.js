/** Asking which of two changes to one field should stay. */

import { t } from "../language.js";
import { fill, h } from "./dom.js";
import { choice, Unreadable } from "./fields.js";

/** @import { Path } from "../api/merge.js" */

/**
 * The nodes of the fields along a path, as far as the form has them.
 * @param {Element} node
 * @param {Path} path
 * @returns {Element[]}
 */
function along(node, [step, ...rest]) {
  if (step === undefined) return [];
  const next = Array.isArray(step)
    ? [...node.querySelectorAll(".row")].find((row) => step.includes(row.querySelector("input")?.value))
    : node.querySelector(`[data-name="${step}"]`);
  return next ? [next, ...along(next, rest)] : [];
}

/** @param {Element} node */
const labelOf = (node) =>
  node.matches(".row")
    ? node.querySelector("input")?.value
    : node.querySelector(":scope > label, :scope > legend")?.textContent;

/**
 * What a field holds, in the words that it shows.
 * @param {Element | undefined} node
 */
function contentOf(node) {
  const controls = /** @type {HTMLInputElement[]} */ ([
    ...(node?.querySelectorAll("input, select, textarea") ?? []),
  ]);
  const words = controls.map((control) => {
    if (control instanceof HTMLSelectElement) return control.selectedOptions[0]?.label;
    if (control.closest(".toggle")) return t(control.checked ? "yes" : "no");
    return control.closest(".chip") ? control.checked && control.labels?.[0].textContent : control.value;
  });
  return words.filter(Boolean).join(" · ") || t("none");
}

/** @param {HTMLElement} mine The fields as they were filled in here. */
export function conflicts(mine) {
  const node = h("div", { class: "conflicts", hidden: true, tabindex: -1 });
  /** @type {Map<string, import("./fields.js").Field<string | undefined>>} */
  const asked = new Map();

  /**
   * @param {Path} path
   * @param {HTMLElement} theirs
   */
  function question(path, theirs) {
    const [own, other] = [along(mine, path), along(theirs, path)];
    const legend = (own.length < other.length ? other : own).map(labelOf).filter(Boolean).join(" · ");
    const options = [
      { value: "mine", label: t("myChange"), detail: contentOf(own[path.length - 1]) },
      { value: "theirs", label: t("theirChange"), detail: contentOf(other[path.length - 1]) },
    ];
    return choice(legend, options, "");
  }

  /**
   * Runs a merge with the user's answers. Where one is missing, it asks, and throws.
   * @template T
   * @param {HTMLElement} theirs The same fields, as the server has them now.
   * @param {(settle: import("../api/merge.js").Settle) => T} merge
   */
  function settled(theirs, merge) {
    /** @type {import("./fields.js").Field<string | undefined>[]} */
    const questions = [];
    const merged = merge((path, own, other) => {
      const key = JSON.stringify([path, own, other]);
      const field = asked.get(key) ?? question(path, theirs);
      asked.set(key, field);
      questions.push(field);
      return field.read() === "theirs" ? other : own;
    });
    fill(
      node,
      questions.map((field) => field.node),
    );
    node.hidden = !questions.length;
    if (questions.every((field) => field.read())) return merged;
    node.focus({ preventScroll: true });
    throw new Unreadable(node, t("changedMeanwhile"));
  }

  return { node, settled };
}
