/** What a GM may do to a sheet, and under a house rule its player too. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { edit, readCharacter } from "../screens/editing.js";
import { number, select, text } from "../ui/fields.js";
import { mapped } from "../ui/groups.js";
import { button, buttons, panel } from "../ui/parts.js";
import { attributeFields, goldField, itemsField, spellOptions, statField } from "./choices.js";
import { editNpc } from "./creation.js";

/**
 * @param {import("../table.js").Table} table
 * @param {string} characterId
 */
export function healthButtons(table, characterId) {
  /** @type {(title: string, sign: 1 | -1) => HTMLElement} */
  const health = (title, sign) =>
    button(title, () => {
      const amount = mapped(
        number(t("amount"), { value: 1, least: 1 }),
        (typed) => sign * Math.abs(Number(typed)),
      );
      ask(table, "healthAdjust", { title, given: { characterId }, subject: sign, fields: { amount } });
    });
  return [health(t("wound"), -1), health(t("heal"), 1)];
}

/**
 * @param {import("../table.js").Table} table
 * @param {import("./sheet.js").Shown} character
 */
export function gmPanel(table, { id }) {
  const given = { characterId: id };

  const loot = () =>
    ask(table, "lootGrant", {
      title: t("grantLoot"),
      given,
      fields: { gold: goldField(), items: itemsField(table) },
    });
  const takeGold = () =>
    ask(table, "lootTake", { title: t("takeGold"), given, fields: { gold: goldField(1) } });

  function teach() {
    const spells = spellOptions(table);
    const spell = select(t("spell"), spells);
    ask(table, "spellLearn", {
      title: t("teachSpell"),
      about: spells.length ? null : t("noSpells"),
      given,
      fields: { spell },
    });
  }

  function modify() {
    const fields = {
      name: text(t("name")),
      stat: statField(table),
      value: number(t("amount"), { value: 1 }),
    };
    ask(table, "modifierSet", { title: t("addModifier"), given, fields });
  }

  const setAttributes = () =>
    edit(table, "attributesSet", {
      title: t("attributes"),
      given,
      async read() {
        const { version, sheet } = /** @type {import("./sheet.js").Shown} */ (await readCharacter(table, id));
        return { version, ...sheet.baseAttributes };
      },
      fields: (scores) =>
        attributeFields(table, (key, label) => number(label, { value: scores[key], least: 0 })),
    });

  return panel(
    t(table.isGm ? "gmHand" : "keepTheSheet"),
    buttons(
      healthButtons(table, id),
      button(t("grantLoot"), loot),
      button(t("takeGold"), takeGold),
      button(t("teachSpell"), teach),
      button(t("addModifier"), modify),
      button(t("attributes"), setAttributes),
      table.isGm && table.character(id)?.npc && button(t("weaponsAndValues"), () => editNpc(table, id)),
    ),
  );
}
