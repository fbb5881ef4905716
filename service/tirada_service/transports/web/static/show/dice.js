/** Dice, drawn in their own shapes. */

import { figure, t } from "../language.js";
import { h } from "../ui/dom.js";

/** @typedef {{ sides: number, face: number, kept?: boolean, label?: string | null }} Die */

const MOST_DRAWN = 40;

/** @param {Die} die The style sheet gives it its shape, and a d6 its pips. */
function drawn({ sides, face, kept, label }) {
  const dropped = kept === false;
  const name = [`d${sides}: ${face}`, label, dropped && t("dropped")].filter(Boolean).join(", ");
  const looks = { class: dropped ? "die dropped" : "die", "data-sides": sides, "data-face": face };
  return h("span", { ...looks, role: "img", "aria-label": name }, sides !== 6 && figure(face));
}

/** @param {Die[]} thrown */
export const dice = (thrown) =>
  h(
    "span",
    { class: "dice" },
    thrown.slice(0, MOST_DRAWN).map(drawn),
    thrown.length > MOST_DRAWN && t("moreDice", { n: thrown.length - MOST_DRAWN }),
  );
