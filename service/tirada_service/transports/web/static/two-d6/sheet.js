/** A sheet of the 2d6 game, where every number can be tapped. */

import { figure, signed, t } from "../language.js";
import { act } from "../screens/actions.js";
import { edit, readCharacter } from "../screens/editing.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { descriptionField, text } from "../ui/fields.js";
import { button, dotted, line, list, panel } from "../ui/parts.js";
import { gmPanel } from "./adjustments.js";
import { combatPanel } from "./fighting.js";
import { inventoryPanel } from "./inventory.js";
import { explanationsOf, healthGauge, ledger, loadGauge, spellDetail, tiles } from "./numbers.js";
import { cast, check } from "./rolls.js";

/**
 * @import { Table } from "../table.js"
 * @typedef {Api.Character & { sheet: Api.Sheet }} Shown A character whose sheet the viewer may see.
 */

/**
 * @param {Table} table
 * @param {Shown} character
 */
function numbers(table, character) {
  const { sheet } = character;
  const { attributes, derived } = explanationsOf(table, sheet);
  /** @type {(title: string, ...stats: Api.Stat[]) => void} */
  const explain = (title, ...stats) =>
    openDialog(title, sheet.explanations.filter(({ stat }) => stats.includes(stat)).map(ledger));
  /** @param {Api.Explanation} explanation */
  const show = ({ label, stat }) => explain(label, stat);
  const rolls = table.controls(character) && !character.dead;
  return h(
    "div",
    { class: "panel" },
    h(
      "p",
      { class: "standing" },
      h("span", { class: "calling" }, sheet.className),
      h("span", { class: "purse" }, `${t("gold")} ${figure(sheet.gold)}`),
    ),
    h(
      "div",
      { class: "gauges" },
      button(healthGauge(sheet), () => explain(t("health"), "MAX_HEALTH")),
      button(loadGauge(table, sheet), () => explain(table.labelOf("LOAD"), "LOAD", "MAX_LOAD")),
    ),
    h("h3", {}, t("attributes"), rolls && h("small", {}, t("tapToRoll"))),
    h(
      "div",
      { class: "rollable" },
      tiles(attributes, rolls ? (each) => check(table, character, each) : show),
    ),
    h("h3", {}, t("values"), h("small", {}, t("tapToExplain"))),
    tiles(derived, show),
  );
}

/**
 * @param {Table} table
 * @param {Shown} character
 */
function spells(table, character) {
  const casts = table.controls(character) && !character.dead;
  const lines = character.sheet.spells.map(({ spell }) =>
    line(
      spell.name,
      dotted(spellDetail(spell), spell.description),
      table.keeps(character) &&
        button(t("forget"), () => act(table, "spellForget", { characterId: character.id, spell: spell.id }), {
          class: "quiet",
        }),
      casts &&
        button(t("cast"), () => cast(table, character, spell), {
          "aria-label": `${t("cast")}: ${spell.name}`,
          class: "accent",
        }),
    ),
  );
  return lines.length > 0 && panel(t("spells"), list(lines));
}

/**
 * @param {Table} table
 * @param {Shown} character
 */
function modifiers(table, character) {
  const { id: characterId, sheet } = character;
  const lines = sheet.modifiers.map(({ name, stat, value }) =>
    line(
      name,
      `${table.labelOf(stat)} ${signed(value)}`,
      table.keeps(character) &&
        button(t("lift"), () => act(table, "modifierLift", { characterId, name, stat })),
    ),
  );
  return lines.length > 0 && panel(t("modifiers"), list(lines));
}

/**
 * @param {Table} table
 * @param {{ id: string }} character
 */
export const editStory = (table, { id }) =>
  edit(table, "characterEdit", {
    title: t("nameAndStory"),
    given: { characterId: id },
    read: () => readCharacter(table, id),
    fields: ({ name, description }) => ({
      name: text(t("name"), { value: name }),
      description: descriptionField(description),
    }),
  });

/** @type {import("../games.js").Game["sheet"]} */
export function sheet(table, anyone) {
  const character = /** @type {Shown} */ (anyone);
  return [
    numbers(table, character),
    modifiers(table, character),
    table.controls(character) && combatPanel(table, character),
    spells(table, character),
    inventoryPanel(table, character),
    table.keeps(character) && gmPanel(table, character),
  ];
}
