/** The reader's language, and words and numbers in it. */

import { recall } from "./memory.js";
import { WORDING } from "./wording.js";

/** @typedef {keyof typeof WORDING} Phrase */

export function language() {
  const known = navigator.languages.find((tag) => /^(es|en)\b/.test(tag));
  return recall("language") ?? (known?.startsWith("en") ? "en" : "es");
}

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [values] For its `{placeholders}`.
 */
export function t(phrase, values = {}) {
  const wording = WORDING[phrase][language() === "es" ? 0 : 1];
  return wording.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} value */
export const figure = (value) =>
  value.toLocaleString(language(), { maximumFractionDigits: 2 }).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value < 0 ? "" : "+") + figure(value);

/**
 * What is merely unlikely never reads as 0%, nor what is merely likely as 100%.
 * @param {number} probability
 */
export function percent(probability) {
  /** @param {number} share */
  const written = (share) => share.toLocaleString(language(), { style: "percent", maximumFractionDigits: 1 });
  if (probability > 0 && probability < 0.001) return `<${written(0.001)}`;
  if (probability < 1 && probability > 0.999) return `>${written(0.999)}`;
  return written(probability);
}

/**
 * The time, with the day unless it is today.
 * @param {string} timestamp
 */
export function moment(timestamp) {
  const date = new Date(timestamp);
  const locale = navigator.languages.find((tag) => tag.startsWith(language())) ?? language();
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(locale, { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}

/**
 * Text as a search compares it, without case or accents.
 * @param {string} text
 */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
