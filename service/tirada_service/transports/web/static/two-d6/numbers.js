/** The numbers of a sheet, and the terms that they are made of. */

import { figure, signed, t } from "../language.js";
import { h } from "../ui/dom.js";
import { button, dotted, gauge } from "../ui/parts.js";

/** @import { Table } from "../table.js" */

/** @type {Api.Stat[]} These are drawn as gauges. */
const GAUGED = ["MAX_HEALTH", "LOAD", "MAX_LOAD"];

/** @param {Api.Sheet} sheet */
export const healthGauge = (sheet) => gauge(t("health"), sheet.health, sheet.maxHealth, "health");

/**
 * @param {Table} table
 * @param {Api.Sheet} sheet
 */
export const loadGauge = (table, { load, maxLoad }) =>
  gauge(table.labelOf("LOAD"), load, maxLoad, load > maxLoad ? "over" : "");

/**
 * @param {Table} table
 * @param {Api.Sheet} sheet
 */
export const glance = (table, sheet) => [
  h("small", { class: "calling" }, sheet.className),
  healthGauge(sheet),
  h(
    "small",
    {},
    dotted(
      `${table.labelOf("DEFENSE")} ${sheet.defense}`,
      `${table.labelOf("ABSORPTION")} ${sheet.absorption}`,
      `${t("gold")} ${figure(sheet.gold)}`,
    ),
  ),
];

/**
 * A number as a sum.
 * @param {Api.Explanation} explanation
 */
export function ledger({ label, value, terms }) {
  /** @type {(name: string, amount: string) => HTMLElement} */
  const row = (name, amount) => h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, amount));
  const parts = terms.map((term, index) => row(term.label, index ? signed(term.value) : figure(term.value)));
  return h("table", { class: "ledger" }, h("tbody", {}, parts), h("tfoot", {}, row(label, figure(value))));
}

/**
 * @param {Table} table
 * @param {Api.Sheet} sheet
 */
export function explanationsOf(table, { explanations }) {
  /** @param {Api.Explanation} explanation */
  const isAttribute = ({ stat }) => table.state.stats.some((each) => each.attribute === stat);
  return {
    attributes: explanations.filter(isAttribute),
    derived: explanations.filter((each) => !isAttribute(each) && !GAUGED.includes(each.stat)),
  };
}

/**
 * @param {Api.Explanation[]} explanations
 * @param {(explanation: Api.Explanation) => void} press
 */
export const tiles = (explanations, press) =>
  h(
    "div",
    { class: "tiles" },
    explanations.map((each) =>
      button([h("span", {}, each.label), " ", h("b", {}, figure(each.value))], () => press(each)),
    ),
  );

/**
 * @param {Table} table
 * @param {Api.Effect[]} effects
 */
export const effectsText = (table, effects) =>
  effects.map(({ stat, value }) => `${table.labelOf(stat)} ${signed(value)}`).join(", ");

/**
 * @param {Table} table
 * @param {Api.Item} item
 */
export const itemDetail = (table, { damage, twoHanded, effects, load }) =>
  dotted(
    damage,
    twoHanded && t("twoHanded"),
    effectsText(table, effects),
    load > 0 && `${table.labelOf("LOAD")} ${load}`,
  );

/**
 * What someone wrote about a thing, under its figures.
 * @param {string | null} description
 */
export const described = (description) => description && h("i", { class: "described" }, description);

/** @param {Api.Spell} spell */
export const spellDetail = ({ power, damage, healing, condition }) =>
  dotted(
    power !== null && `${t("power")} ${power}`,
    damage && `${t("damage")} ${damage}`,
    healing && `${t("healing")} ${healing}`,
    condition && `${t("condition")}: ${condition.name}`,
  );

/** @param {number | null} gold */
export const priceText = (gold) => (gold === null ? t("noPrice") : t("price", { n: figure(gold) }));
