/** A trap, a fall or a fire that threatens several at once. */

import { figure, percent, t } from "../language.js";
import { oddsOf, roll } from "../screens/actions.js";
import { leftCondition } from "../screens/conditions.js";
import { atLeastOne, someCharacters } from "../screens/targets.js";
import { figures } from "../show/odds.js";
import { number, select, text, toggle } from "../ui/fields.js";
import { when } from "../ui/groups.js";
import { attributesOf } from "./choices.js";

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
  const attributes = attributesOf(table).map(({ stat, label }) => ({ value: stat, label }));
  const attribute = select(t("escapedWith"), [{ value: "", label: t("noEscape") }, ...attributes]);
  const usual = table.state.difficulties.find((each) => each.usual)?.value;
  roll(table, "hazardRoll", {
    title: t("hazard"),
    submit: t("springIt"),
    fields: {
      name: text(t("hazardName"), { example: t("hazardExample"), narrow: true }),
      damage: text(t("damage"), { kind: "dice", optional: true, narrow: true, example: "1d6" }),
      characterIds: atLeastOne(someCharacters(table, t("who"), { among: fights })),
      attribute,
      difficulty: when(attribute, Boolean, number(t("difficulty"), { value: usual, least: 0 })),
      absorbed: toggle(t("armourHelps"), true),
      condition: leftCondition(table),
    },
    preview: (input) => oddsOf(table.client.study("hazardOdds", named(input)), toll),
  });
}
