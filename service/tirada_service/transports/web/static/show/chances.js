/** A chance against a count, as bars that a screen reader reads as a list. */

import { figure, percent, t } from "../language.js";
import { h } from "../ui/dom.js";
import { dotted } from "../ui/parts.js";

const MOST_LABELS = 12;

/**
 * @param {string} title
 * @param {{ count: number, probability: number, undecided: number, name: string }[]} points
 * @param {number} marked The count to pick out.
 * @param {string} counted What the counts are of.
 */
export function chancesChart(title, points, marked, counted) {
  const every = Math.ceil(points.length / MOST_LABELS);
  const bars = points.map(({ count, probability, undecided, name }) => {
    const said = dotted(
      `${name}: ${percent(probability)}`,
      undecided > 0 && t("undecided", { chance: percent(undecided) }),
    );
    return h(
      "li",
      {
        title: said,
        "aria-current": count === marked && "true",
        "--share": probability,
        "--undecided": undecided,
      },
      h("span", { class: "unseen" }, said),
      (count - marked) % every === 0 && h("small", { "aria-hidden": "true" }, figure(count)),
    );
  });
  const scale = [1, 0.5, 0].map((share) => h("small", {}, percent(share)));
  return h(
    "figure",
    { class: "chances" },
    h("figcaption", {}, title),
    h("div", { class: "scale", "aria-hidden": "true" }, scale),
    h("ol", { "aria-label": title }, bars),
    h("small", { class: "counted", "aria-hidden": "true" }, counted),
  );
}
