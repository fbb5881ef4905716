/** What a roll came to: its dice, its totals and its verdict. */

import { figure, t } from "../language.js";
import { h } from "../ui/dom.js";
import { badge } from "../ui/parts.js";
import { dice } from "./dice.js";

/** @typedef {"critical" | "fumble" | "success" | "failure" | "resisted" | "backfire" | "full" | "reduced" | "mishap"} Verdict */

/** @type {Record<Verdict, "gold" | "good" | "bad" | "">} */
const TONES = {
  critical: "gold",
  success: "good",
  full: "good",
  reduced: "",
  failure: "",
  resisted: "",
  fumble: "bad",
  backfire: "bad",
  mishap: "bad",
};

/**
 * A critical can still fail and a fumble can succeed, and then both are said.
 * @param {{ success?: boolean, critical?: boolean, fumble?: boolean }} check
 * @param {Verdict | false | null} [instead] What to say in place of success or failure.
 * @returns {Verdict[]}
 */
function verdictsOf({ success, critical, fumble }, instead) {
  const plain = (success && !critical && "success") || (success === false && !fumble && "failure");
  /** @type {(Verdict | false | undefined)[]} */
  const all = [critical && "critical", fumble && "fumble", instead || plain];
  return all.flatMap((verdict) => verdict || []);
}

/** @param {Api.CastOutcome | Api.MagicOutcome} outcome */
const named = (outcome) => /** @type {Verdict} */ (outcome.toLowerCase());

/**
 * @param {{ dice: import("./dice.js").Die[], total: number }} roll
 * @param {{ label?: string, against?: number | null, verdicts?: Verdict[] }} [notes]
 */
function thrown(roll, { label, against, verdicts = [] } = {}) {
  return h(
    "div",
    { class: "thrown", "data-tone": TONES[verdicts[0]] },
    dice(roll.dice),
    h("b", { class: "total" }, figure(roll.total)),
    label && h("small", {}, label),
    typeof against === "number" && h("small", {}, t("against", { n: figure(against) })),
    verdicts.map((verdict) => badge(t(verdict), TONES[verdict])),
  );
}

/**
 * @param {number} sides
 * @param {number} face
 */
const single = (sides, face) => ({ dice: [{ sides, face }], total: face });

/** @param {Partial<Api.EventResult>} result */
export function throws(result) {
  const { roll, difficulty, success, check, outcome, opposed, recoveries, d12Check, d12Magic, d12Gift } =
    result;
  const damage = result.damage ?? result.d12Damage ?? d12Magic?.damage ?? d12Gift?.damage;
  const healing = result.healing ?? d12Gift?.healing;
  const spoiled = outcome && outcome !== "SUCCESS" && named(outcome);
  return [
    roll && thrown(roll, { against: difficulty, verdicts: verdictsOf({ success: success ?? undefined }) }),
    check && thrown(check, { against: check.difficulty, verdicts: verdictsOf(check, spoiled) }),
    ...(opposed?.sides ?? []).map((side, index) =>
      thrown(side, { verdicts: verdictsOf(side), label: index === opposed?.winner ? t("wins") : undefined }),
    ),
    d12Check &&
      thrown(single(12, d12Check.face), { against: d12Check.target, verdicts: verdictsOf(d12Check) }),
    d12Magic &&
      thrown(single(20, d12Magic.face), { against: d12Magic.target, verdicts: [named(d12Magic.outcome)] }),
    d12Gift?.roll && thrown(d12Gift.roll, { against: d12Gift.target, verdicts: verdictsOf(d12Gift) }),
    damage && thrown(damage, { label: t("ofDamage") }),
    healing && thrown(healing, { label: t("ofHealing") }),
    ...(recoveries ?? []).map((each) => thrown(each.roll, { label: t("ofHealingFor", { name: each.name }) })),
  ];
}

/**
 * A roll just made, large.
 * @param {Partial<Api.EventResult>} result
 * @param {string | null} summary
 */
export const outcome = (result, summary) =>
  h("div", { class: "outcome", tabindex: -1 }, throws(result), h("p", {}, summary));
