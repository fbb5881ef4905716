/** What a character is under for a while, such as poison: seen by whoever sees its sheet, and set by whoever keeps it. */

import { t } from "../language.js";
import { effectsText } from "../two-d6/numbers.js";
import { h } from "../ui/dom.js";
import { number, text, toggle } from "../ui/fields.js";
import { group, when } from "../ui/groups.js";
import { badge, button, dotted, line, list } from "../ui/parts.js";
import { act, ask } from "./actions.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/** @param {Api.Condition} condition */
export const conditionBadge = ({ name, rounds }) => badge(rounds ? `${name} · ${rounds}` : name, "gold");

/** @param {number | null} rounds */
function duration(rounds) {
  if (rounds === null) return t("untilLifted");
  return t(rounds > 1 ? "turnsLeft" : rounds ? "oneTurnLeft" : "lastTurn", { n: rounds });
}

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export function conditionLines(table, character) {
  const lines = (character.sheet?.conditions ?? []).map(
    ({ name, rounds, effects, damage, healing, counter }) => {
      const detail = dotted(
        effectsText(table, effects),
        damage && t("damageEachTurn", { dice: damage }),
        healing && t("healingEachTurn", { dice: healing }),
        counter,
        duration(rounds),
      );
      const lift = () => act(table, "conditionLift", { characterIds: [character.id], name });
      const lifts = table.keeps(character);
      return line(name, detail, lifts && button(t("lift"), lift, { "aria-label": `${t("lift")}: ${name}` }));
    },
  );
  return list(lines);
}

/**
 * @param {Table} table
 * @param {{ bearer?: AnyCharacter, condition?: Api.Condition | null }} known
 */
function conditionFields(table, known) {
  const { name, damage, healing, rounds } = known.condition ?? {};
  const dice = /** @type {const} */ ({ kind: "dice", optional: true, narrow: true });
  return {
    name: text(t("name"), { value: name, example: t("conditionExample") }),
    damage: text(t("damagePerTurn"), { ...dice, value: damage }),
    healing: text(t("healingPerTurn"), { ...dice, value: healing }),
    rounds: number(t("turnsItLasts"), {
      value: rounds,
      least: 1,
      optional: true,
      hint: t("blankUntilLifted"),
    }),
    ...table.game.conditionFields(table, known),
  };
}

/**
 * The condition that a spell or a hazard may leave. It reads as null if there is none.
 * @param {Table} table
 * @param {Api.Condition | null} [condition]
 */
export function leftCondition(table, condition) {
  const leaves = toggle(t("leavesCondition"), Boolean(condition));
  const left = when(leaves, Boolean, group(conditionFields(table, { condition })));
  const node = h(
    "fieldset",
    { class: "optional" },
    h("legend", { class: "unseen" }, t("condition")),
    leaves.node,
    left.node,
  );
  return { ...left, node, read: () => left.read() ?? null };
}

/**
 * @param {Table} table
 * @param {AnyCharacter | import("../ui/fields.js").Field} who One character, or a field that chooses several.
 */
export function setCondition(table, who) {
  const [bearer, characterIds] = "id" in who ? [who, undefined] : [undefined, who];
  ask(table, "conditionSet", {
    title: t("addCondition"),
    given: bearer && { characterIds: [bearer.id] },
    fields: { characterIds, condition: group(conditionFields(table, { bearer })) },
  });
}
