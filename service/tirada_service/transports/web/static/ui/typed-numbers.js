/** Numbers as people type them: with a real minus sign, separators of thousands and a decimal comma. */

import { language } from "../language.js";

const decimalMark = () => (language() === "es" ? "," : ".");

/** @param {string} typed */
const tidied = (typed) =>
  typed
    .normalize("NFKC")
    .trim()
    .replace(/^[-−–]\s*/, "-")
    .replace(/^\+\s*/, "");

/**
 * The language's own decimal mark before three digits, which whoever learned the other way means as thousands.
 * @param {string} typed
 */
export const isAmbiguous = (typed) =>
  tidied(typed).match(/^-?[1-9]\d{0,2}([.,])\d{3}$/)?.[1] === decimalMark();

/**
 * NaN if it is no number, or could be two.
 * @param {string} typed
 */
export function parseNumber(typed) {
  if (isAmbiguous(typed)) return Number.NaN;
  const grouped = tidied(typed).match(/^(-?[1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/);
  const plain = grouped ? grouped[1].replaceAll(grouped[2], "") + (grouped[3] ?? "") : tidied(typed);
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
}

/** @param {number} value As `parseNumber` reads it back. */
export function typedAs(value) {
  const typed = value.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 6 });
  const local = typed.replace(".", decimalMark());
  return isAmbiguous(local) ? `${local}0` : local;
}
