/** The small pieces that screens are made of. */

import { intend, retryNow } from "../api/outbox.js";
import { t } from "../language.js";
import { h, svg } from "./dom.js";
import { shieldFromSecondTap } from "./taps.js";
import { toastFailure } from "./toast.js";

/** @import { Attributes, Content } from "./dom.js" */

const ICONS = {
  party:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2 20c0-8 14-8 14 0ZM16 4.5c4 1 4 5 0 6M18 14c3 1 4 3 4 6h-3",
  sheet: "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5ZM12 2v20M4 11h16",
  fight:
    "M3 3h3l12 12-3 3L3 6ZM13 20l7-7M17 17l4 4M21 3h-3l-5 5M21 3v3l-5 5M8 13l-2 2 3 3 2-2M11 20l-7-7M7 17l-4 4",
  dice: "M12 2l9 5v10l-9 5-9-5V7ZM12 7l5 9H7ZM12 2v5M21 17l-4-1M3 17l4-1",
  log: "M12 6C9 4 6 4 2 4v14c4 0 7 0 10 2 3-2 6-2 10-2V4c-4 0-7 0-10 2v14",
  gm: "M3 7l5 5 4-8 4 8 5-5-2 12H5Z",
  eraser: "M9 20l-5-5L15 4l6 6-10 10ZM9 10l6 6M9 20h12",
  up: "M12 20V4M5 11l7-7 7 7",
  close: "M6 6l12 12M18 6 6 18",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * A button. While a promise that `press` returned is pending it ignores presses, and it tells of a failure.
 * @param {Content} label
 * @param {() => unknown} press
 * @param {Attributes} [attributes]
 */
export function button(label, press, attributes = {}) {
  const node = h("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", async () => {
    if (node.hasAttribute("aria-busy")) return void retryNow();
    intend(null);
    const work = press();
    if (!(work instanceof Promise)) return;
    shieldFromSecondTap();
    node.setAttribute("aria-busy", "true");
    try {
      await work;
    } catch (error) {
      toastFailure(error);
    } finally {
      node.removeAttribute("aria-busy");
    }
  });
  return node;
}

/** @param {...Content} content */
export const buttons = (...content) => h("div", { class: "buttons" }, ...content);

/**
 * @param {string} title
 * @param {...Content} content
 */
export const panel = (title, ...content) => h("section", { class: "panel" }, h("h3", {}, title), ...content);

/** @param {Content} text */
export const hint = (text) => h("p", { class: "hint" }, text);

/**
 * @param {Content} text
 * @param {"good" | "bad" | "gold" | ""} [tone]
 */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** @param {{ message: string }[]} warnings */
export const cautions = (warnings) => warnings.map(({ message }) => h("p", { class: "caution" }, message));

/**
 * A line of a `list`.
 * @param {Content} name
 * @param {Content} detail
 * @param {...Content} actions
 */
export const line = (name, detail, ...actions) =>
  h("li", {}, h("div", {}, h("strong", {}, name), detail && h("small", {}, detail)), buttons(...actions));

/**
 * @param {HTMLElement[]} lines
 * @param {string} [whenEmpty]
 */
export const list = (lines, whenEmpty) =>
  lines.length ? h("ul", { class: "lines" }, lines) : whenEmpty && hint(whenEmpty);

/** @param {...(string | false | null | undefined)} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * An amount out of a most, in figures and as a bar.
 * @param {string} label
 * @param {number} value
 * @param {number | null} most
 * @param {string} [tone]
 */
export const gauge = (label, value, most, tone = "") =>
  h(
    "span",
    { class: `gauge ${tone}` },
    h("span", {}, label),
    " ",
    h("b", {}, value, most !== null && ` / ${most}`),
    most !== null && h("span", { class: "bar", "--share": most && Math.min(1, value / most) }),
  );

/** @param {string} name */
export const searchBox = (name) =>
  h("input", { type: "search", placeholder: t("search"), "aria-label": name });
