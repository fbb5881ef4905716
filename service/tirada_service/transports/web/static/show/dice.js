/** Dice, drawn in their own shapes. */

import { figure, t } from "../language.js";
import { h, svg } from "../ui/dom.js";

/** @typedef {{ sides: number, face: number, kept?: boolean, label?: string | null }} Die */

const MOST_DRAWN = 40;
const SQUARE = "M9 4h22a5 5 0 0 1 5 5v22a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5V9a5 5 0 0 1 5-5Z";
/** @type {Record<number, string>} */
const OUTLINES = {
  4: "M20 2 39 35H1Z",
  8: "M20 1 39 20 20 39 1 20Z",
  10: "M20 1 38 17v7L20 39 2 24v-7Z",
  12: "M20 2 38 15 31 37H9L2 15Z",
  20: "M20 1 37 10v20L20 39 3 30V10Z",
};
/** For each face of a d6, the cells of a 3 × 3 grid that hold a pip. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {Die} die */
function marks({ sides, face }) {
  if (sides !== 6) return svg("text", { x: 20, y: sides === 4 ? 30 : 26 }, figure(face));
  return Array.from(PIPS[face - 1], Number).map((cell) =>
    svg("circle", { cx: 12 + 8 * (cell % 3), cy: 12 + 8 * Math.floor(cell / 3), r: 2.9 }),
  );
}

/** @param {Die} die */
function drawn(die) {
  const dropped = die.kept === false;
  const name = [`d${die.sides}: ${die.face}`, die.label, dropped && t("dropped")].filter(Boolean).join(", ");
  return svg(
    "svg",
    { class: dropped ? "die dropped" : "die", viewBox: "0 0 40 40", role: "img", "aria-label": name },
    svg("path", { d: OUTLINES[die.sides] ?? SQUARE }),
    marks(die),
  );
}

/** @param {Die[]} thrown */
export const dice = (thrown) =>
  h(
    "span",
    { class: "dice" },
    thrown.slice(0, MOST_DRAWN).map(drawn),
    thrown.length > MOST_DRAWN && t("moreDice", { n: thrown.length - MOST_DRAWN }),
  );
