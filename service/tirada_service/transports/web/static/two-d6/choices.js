/** Fields that several of the 2d6 game's forms share. */

import { t } from "../language.js";
import { number, optionsOf, select, text } from "../ui/fields.js";
import { group, rows } from "../ui/groups.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export const attributeOptions = (table) =>
  table.state.stats.filter(({ attribute }) => attribute).map(({ stat, label }) => ({ value: stat, label }));

/** @param {Table} table What can be bought, given and carried. */
export const goodsOf = (table) =>
  table.state.catalog.filter(({ intangible, retired }) => !intangible && !retired);

/** @param {Table} table */
export const spellOptions = (table) =>
  optionsOf(table.state.campaign.spells.filter(({ retired }) => !retired));

/**
 * @param {Table} table
 * @param {(key: keyof Api.Attributes, label: string) => import("../ui/fields.js").Field} make
 */
export function attributeFields(table, make) {
  const entries = attributeOptions(table).map(({ value, label }) => {
    const key = /** @type {keyof Api.Attributes} */ (value.toLowerCase());
    return /** @type {const} */ ([key, make(key, label)]);
  });
  return Object.fromEntries(entries);
}

/**
 * @param {Table} table
 * @param {string} [chosen]
 */
export function statField(table, chosen) {
  return select(
    t("affects"),
    table.state.stats.map(({ stat, label }) => ({ value: stat, label })),
    chosen,
  );
}

/** @param {Table} table */
export function itemsField(table) {
  const options = optionsOf(goodsOf(table));
  const row = () =>
    group({
      item: select(t("item"), options),
      quantity: number(t("quantity"), { least: 1, optional: true }),
    });
  return rows(t("items"), t("item"), row);
}

/** @param {number} [value] */
export const goldField = (value = 0) => number(t("gold"), { value, least: 0 });

/**
 * Once a house rule fixes the healing, only a GM is asked for another.
 * @param {import("../table.js").Table} table
 * @param {"restHealing" | "herbHealing"} name
 * @param {boolean} [optional] Even with no rule.
 */
export function healingField(table, name, optional) {
  const rule = table.state.campaign.houseRules[name];
  const fallback = rule ? { example: rule, optional: true } : { optional };
  const asked = !rule || table.isGm;
  return asked && text(t("healing"), { kind: "dice", hint: t("healingHint"), ...fallback });
}
