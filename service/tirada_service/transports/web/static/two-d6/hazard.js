/** A hazard of the 2d6 game, which may be escaped or absorbed. */

import { springHazard } from "../fight/hazards.js";
import { figure, percent, t } from "../language.js";
import { oddsOf } from "../screens/actions.js";
import { figures } from "../show/odds.js";
import { number, select, toggle } from "../ui/fields.js";
import { when } from "../ui/groups.js";
import { attributeOptions } from "./choices.js";

/** @param {Api.HazardOdds} odds */
function toll({ targets }) {
  /** @param {(odds: Api.HitOdds) => number} of */
  const sum = (of) => targets.reduce((total, each) => total + of(each), 0);
  return figures(
    [t("hit"), percent(sum(({ hit }) => hit.probability) / targets.length)],
    [t("meanWounds"), figure(sum(({ meanWounds }) => meanWounds) / targets.length)],
    [t("meanDeaths"), figure(sum(({ kill }) => kill.probability))],
  );
}

/**
 * Names change no odds, so those need not wait for them.
 * @param {Api.HazardRollInput} input
 */
const named = ({ condition, ...input }) => ({
  ...input,
  name: t("hazard"),
  condition: condition && { ...condition, name: t("condition") },
});

/** @type {import("../games.js").Fight["hazard"]} */
export function hazard(table, fights) {
  const attribute = select(t("escapedWith"), [
    { value: "", label: t("noEscape") },
    ...attributeOptions(table),
  ]);
  const usual = table.state.difficulties.find((each) => each.usual)?.value;
  springHazard(table, fights, {
    fields: {
      attribute,
      difficulty: when(attribute, Boolean, number(t("difficulty"), { value: usual, least: 0 })),
      absorbed: toggle(t("armourHelps"), true),
    },
    preview: (input) => oddsOf(table.client.study("hazardOdds", named(input)), toll),
  });
}
