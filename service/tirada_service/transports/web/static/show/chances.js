/** A chance against a count, as bars that a screen reader reads as a list. */

import { figure, percent, t } from "../language.js";
import { h } from "../ui/dom.js";
import { dotted } from "../ui/parts.js";

/** @param {number} probability In few letters, to fit over a bar. */
function briefly(probability) {
  const whole = Math.min(0.99, Math.max(0.01, Math.round(100 * probability) / 100));
  const beyond = probability > 0.995 ? ">" : probability < 0.005 ? "<" : "";
  return (Number.isInteger(probability) ? percent(probability) : beyond + percent(whole)).replace(/\s/, "");
}

/**
 * @param {string} title
 * @param {{ count: number, probability: number, undecided: number, name: string }[]} points
 * @param {number} marked The count to pick out.
 * @param {string} counted What the counts are of.
 */
export function chancesChart(title, points, marked, counted) {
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
      h("b", { "aria-hidden": "true" }, briefly(probability)),
      h("small", { "aria-hidden": "true" }, figure(count)),
    );
  });
  const list = h("ol", { "aria-label": title, tabindex: 0 }, bars);
  // Many bars scroll sideways.
  requestAnimationFrame(() => list.scrollTo(bars[marked - 1].offsetLeft - list.clientWidth / 2, 0));
  return h(
    "figure",
    { class: "chances" },
    h("figcaption", {}, title),
    list,
    h("small", { class: "counted", "aria-hidden": "true" }, counted),
  );
}
