/** The d12 game in a fight. */

import { t } from "../language.js";
import { button, dotted, gauge } from "../ui/parts.js";
import { adjustCounter, countersOf } from "./counters.js";
import { damageRoll, giftRoll, hazard, magicRoll, skillRoll } from "./rolls.js";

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
function moves(table, character) {
  const { weapons, traits, gifts, attributes, skills } = character.sheet;
  /** @type {Move[]} */
  const all = [
    ...weapons.map((weapon) => ({
      verb: t("wound"),
      name: weapon.name,
      detail: `${t("damage")} ${weapon.damage}`,
      harms: true,
      open: (/** @type {string=} */ targetId) => damageRoll(table, character, weapon, targetId),
    })),
    ...traits.map((trait) => ({
      verb: t("cast"),
      name: trait.name,
      detail: dotted(...trait.tags),
      harms: true,
      open: (/** @type {string=} */ targetId) => magicRoll(table, character, trait, targetId),
    })),
    ...gifts.map((gift) => ({
      verb: t("use"),
      name: gift.name,
      detail: dotted(
        gift.damage && `${t("damage")} ${gift.damage}`,
        gift.healing && `${t("healing")} ${gift.healing}`,
      ),
      harms: Boolean(gift.damage),
      open: (/** @type {string=} */ targetId) => giftRoll(table, character, gift, targetId),
    })),
  ];
  const open = () => skillRoll(table, character, attributes.length ? {} : { skill: skills[0].name });
  const check = { verb: t("roll"), name: t("skill"), detail: "1d12", harms: false, open };
  return attributes.length || skills.length ? [...all, check] : all;
}

/** @type {import("../games.js").Fight} */
export const fight = {
  health(character) {
    const { counters, healthCounter } = shown(character).sheet;
    const health = counters.find(({ name }) => name === healthCounter);
    return health && gauge(health.name, health.value, health.maximum, "health");
  },
  hasFallen: (character) => shown(character).sheet.fallen,
  moves: (table, character) => moves(table, shown(character)),
  adjustments: (table, character) =>
    countersOf(shown(character)).map(({ name }) =>
      button(name, () => adjustCounter(table, shown(character), name)),
    ),
  hazard,
};
