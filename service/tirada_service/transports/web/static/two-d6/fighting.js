/** The 2d6 game in a fight: what a character can do, on its sheet and on the fight's screen. */

import { titleOf } from "../fight/moves.js";
import { signed, t } from "../language.js";
import { button, buttons, dotted, line, list, panel } from "../ui/parts.js";
import { healthButtons } from "./adjustments.js";
import { attacksOf } from "./attacks.js";
import { hazard } from "./hazard.js";
import { loot } from "./loot.js";
import { healthGauge, spellDetail } from "./numbers.js";
import { attack, cast, oppose } from "./rolls.js";
import { simulate } from "./simulation.js";

/**
 * @import { Move } from "../fight/moves.js"
 * @import { AnyCharacter, Table } from "../table.js"
 * @import { Shown } from "./sheet.js"
 */

/** @param {AnyCharacter} character */
const shown = (character) => /** @type {Shown} */ (character);

/**
 * @param {Table} table
 * @param {Shown} character
 * @returns {Move[]}
 */
const attackMoves = (table, character) =>
  attacksOf(table, character).map((way) => {
    const bonus = character.sheet.explanations.find(({ stat }) => stat === way.stat)?.value ?? 0;
    return {
      verb: t(way.kind),
      name: way.item.name,
      detail: dotted(`${table.labelOf(way.stat)} ${signed(bonus)}`, `${t("damage")} ${way.item.damage}`),
      harms: true,
      barred: way.barred,
      open: (targetId) => attack(table, character, way, targetId),
    };
  });

/**
 * @param {Table} table
 * @param {Shown} character
 * @returns {Move[]}
 */
const spellMoves = (table, character) =>
  character.sheet.spells.map(({ spell }) => ({
    verb: t("cast"),
    name: spell.name,
    detail: spellDetail(spell),
    harms: Boolean(spell.damage),
    open: (targetId) => cast(table, character, spell, targetId),
  }));

/**
 * The attacks on a sheet.
 * @param {Table} table
 * @param {Shown} character
 */
export function combatPanel(table, character) {
  /** @param {Move} move */
  const entry = (move) =>
    line(
      move.name,
      move.barred || move.detail,
      button(move.verb, () => move.open(), {
        "aria-label": titleOf(move),
        class: "accent",
        disabled: Boolean(move.barred),
      }),
    );
  const lines = attackMoves(table, character).map(entry);
  const contest = button(t("opposedRoll"), () => oppose(table, character));
  return lines.length > 0 && panel(t("combat"), list(lines), buttons(contest));
}

/** @type {import("../games.js").Fight} */
export const fight = {
  health: (character) => healthGauge(shown(character).sheet),
  hasFallen: (character) => shown(character).dead,
  moves: (table, character) => [
    ...attackMoves(table, shown(character)),
    ...spellMoves(table, shown(character)),
  ],
  adjustments: (table, character) => healthButtons(table, character.id),
  hazard,
  loot,
  simulate,
};
