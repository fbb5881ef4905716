/** Odds, as figures and as a chart. */

import { figure, percent, t } from "../language.js";
import { h } from "../ui/dom.js";

const MOST_BARS = 48;
/** The ends of a chart leave out totals this much rarer than the likeliest, as exploding dice have no end. */
const NEGLIGIBLE = 0.002;

/**
 * Labelled figures, side by side.
 * @param {...([string, string] | false | null)} pairs
 */
export const figures = (...pairs) =>
  h(
    "dl",
    { class: "figures" },
    pairs.map((pair) => pair && h("div", {}, h("dt", {}, pair[0]), h("dd", {}, pair[1]))),
  );

/**
 * @param {import("../language.js").Phrase} phrase
 * @param {Api.Chance | null} odds
 * @returns {[string, string] | null}
 */
export const chance = (phrase, odds) => odds && [t(phrase), percent(odds.probability)];

/**
 * The totals in ranges of one width, few enough to draw.
 * @param {Api.Outcome[]} outcomes
 */
function binned(outcomes) {
  const peak = outcomes.reduce((most, { probability }) => Math.max(most, probability), 0);
  const seen = outcomes.filter(({ probability }) => probability >= peak * NEGLIGIBLE);
  const [first, last] = [seen[0].total, seen[seen.length - 1].total];
  const width = Math.ceil((last - first + 1) / MOST_BARS);
  const bins = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, index) => {
    const from = first + index * width;
    return { from, to: from + width - 1, probability: 0 };
  });
  for (const { total, probability } of outcomes) {
    const bin = bins[Math.floor((total - first) / width)];
    if (bin) bin.probability += probability;
  }
  return bins;
}

/**
 * @param {Api.Odds} odds
 * @param {number} [difficulty] Totals that fall short of it are drawn fainter.
 */
export function oddsChart(odds, difficulty = Number.NEGATIVE_INFINITY) {
  const bins = binned(odds.outcomes);
  const peak = Math.max(...bins.map(({ probability }) => probability));
  const every = Math.ceil(bins.length / (figure(bins[bins.length - 1].to).length > 2 ? 6 : 12));
  const bars = bins.map(({ from, to, probability }, index) => {
    const name = `${from === to ? figure(from) : `${figure(from)}–${figure(to)}`}: ${percent(probability)}`;
    return h(
      "li",
      { class: from < difficulty && "short", title: name, "--share": probability / peak },
      h("span", { class: "unseen" }, name),
      index % every === 0 && h("small", { "aria-hidden": "true" }, figure(from)),
    );
  });
  const range = `${odds.minimum === null ? "−∞" : figure(odds.minimum)} … ${odds.maximum === null ? "∞" : figure(odds.maximum)}`;
  return [
    // Left out of the preview's announcements, or each keystroke would read out every bar.
    h("ol", { class: "chart", "aria-label": t("oddsOfTotals"), "aria-live": "off" }, bars),
    figures(chance("success", odds.success), [t("mean"), figure(odds.mean)], [t("range"), range]),
  ];
}
