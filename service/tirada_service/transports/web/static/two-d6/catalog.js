/** The campaign's spells, items and prices, for its GM. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { leftCondition } from "../screens/conditions.js";
import { edit } from "../screens/editing.js";
import { h } from "../ui/dom.js";
import { descriptionField, number, optionsOf, select, text, toggle } from "../ui/fields.js";
import { group, rows, when } from "../ui/groups.js";
import { live } from "../ui/live.js";
import { button, buttons, dotted, line, list, panel } from "../ui/parts.js";
import { statField } from "./choices.js";
import { described, itemDetail, priceText, spellDetail } from "./numbers.js";

/** @import { Table } from "../table.js" */

/**
 * Spells and items are retired and never deleted, so one that was listed is still there.
 * @template {{ id: string }} T
 * @param {Table} table
 * @param {(all: Api.Query) => T[]} listOf
 * @param {string} id
 */
const reader = (table, listOf, id) => async () =>
  /** @type {T} */ (listOf(await table.client.read("table")).find((each) => each.id === id));

/**
 * @param {Table} table
 * @param {Api.Spell} [spell]
 */
const spellFields = (table, spell) => ({
  name: text(t("name"), { value: spell?.name }),
  power: number(t("power"), { value: spell?.power, least: 0, optional: true }),
  damage: text(t("damage"), { value: spell?.damage, kind: "dice", optional: true, narrow: true }),
  healing: text(t("healing"), { value: spell?.healing, kind: "dice", optional: true, narrow: true }),
  description: descriptionField(spell?.description),
  condition: leftCondition(table, spell?.condition),
  hidden: toggle(t("keepHidden"), spell?.hidden),
});

/** @param {Table} table */
export function spellsPanel(table) {
  const define = () =>
    ask(table, "spellDefine", { title: t("newSpell"), submit: t("create"), fields: spellFields(table) });

  /** @param {Api.Spell} spell */
  function entry(spell) {
    const change = () =>
      edit(table, "spellEdit", {
        title: spell.name,
        given: { spell: spell.id },
        read: reader(table, ({ campaign }) => campaign.spells, spell.id),
        fields: (/** @type {Api.Spell} */ now) => ({
          ...spellFields(table, now),
          retired: toggle(t("retired"), now.retired),
        }),
        // The API takes a condition whole.
        input: (changed, { condition }) => ("condition" in changed ? { ...changed, condition } : changed),
      });
    return line(
      spell.name,
      dotted(spellDetail(spell), spell.retired && t("retired"), spell.hidden && t("keepHidden")),
      button(t("edit"), change),
    );
  }

  const spells = live(
    table,
    () => table.state.campaign.spells,
    (all) => list(all.map(entry), t("noSpells")),
  );
  return panel(t("spells"), spells.node, buttons(button(t("newSpell"), define)));
}

/**
 * @param {Table} table
 * @param {Api.Effect[]} [effects]
 */
export function effectsField(table, effects) {
  /** @param {Api.Effect} [effect] */
  const row = (effect) =>
    group({
      stat: statField(table, effect?.stat),
      value: number(t("amount"), { value: effect?.value ?? 1 }),
    });
  return rows(t("effects"), t("effect"), row, effects);
}

/**
 * @param {Table} table
 * @param {Api.Item} [item]
 */
function itemFields(table, item) {
  return {
    load: number(table.labelOf("LOAD"), { value: item?.load ?? 0, least: 0 }),
    packSize: number(t("packSize"), { value: item?.packSize ?? 1, least: 1 }),
    damage: text(t("damage"), { value: item?.damage, kind: "dice", optional: true, narrow: true }),
    effects: effectsField(table, item?.effects),
    description: descriptionField(item?.description),
    hidden: toggle(t("keepHidden"), item?.hidden),
  };
}

/**
 * @param {string} label
 * @param {[string, import("../language.js").Phrase][]} options
 */
const noneOr = (label, options) =>
  select(label, [
    { value: "", label: t("none") },
    ...options.map(([value, phrase]) => ({ value, label: t(phrase) })),
  ]);

/** @param {Table} table */
function defineItem(table) {
  const use = noneOr(t("weapon"), [
    ["MELEE", "forMelee"],
    ["SHOOTING", "forShooting"],
    ["THROWABLE", "forThrowing"],
  ]);
  const consumable = toggle(t("consumable"));
  const ammunition = select(t("ammunition"), [
    { value: "", label: t("none") },
    ...optionsOf(table.state.catalog.filter((each) => !each.intangible)),
  ]);
  ask(table, "itemDefine", {
    title: t("newItem"),
    submit: t("create"),
    fields: {
      name: text(t("name")),
      price: number(t("priceInGold"), { least: 0, optional: true }),
      ...itemFields(table),
    },
    folded: {
      use,
      twoHanded: when(use, Boolean, toggle(t("twoHanded"))),
      ammunition: when(use, (value) => value === "SHOOTING", ammunition),
      slot: noneOr(t("wornAs"), [
        ["SHIELD", "SHIELD"],
        ["HEAD", "HEAD"],
        ["TORSO", "TORSO"],
        ["ROBE", "ROBE"],
      ]),
      armor: noneOr(t("ARMOR"), [
        ["LIGHT", "LIGHT"],
        ["HEAVY", "HEAVY"],
      ]),
      consumable,
      heals: when(consumable, Boolean, toggle(t("heals"))),
    },
  });
}

/** @param {Table} table */
export function catalogPanel(table) {
  /** @param {Api.Item} item */
  function entry(item) {
    const read = reader(table, ({ catalog }) => catalog, item.id);
    const editor = { title: item.name, given: { item: item.id }, read };
    const setPrice = () =>
      edit(table, "priceSet", {
        ...editor,
        fields: ({ price }) => ({
          price: number(t("priceInGold"), {
            value: price,
            least: 0,
            optional: true,
            hint: t("blankForUsual"),
          }),
        }),
      });
    const change = () =>
      edit(table, "itemEdit", {
        ...editor,
        fields: (now) => ({
          name: text(t("name"), { value: now.name }),
          ...itemFields(table, now),
          retired: toggle(t("retired"), now.retired),
        }),
      });
    const price = priceText(item.price);
    return line(
      item.name,
      [
        dotted(itemDetail(table, item), item.retired && t("retired"), item.hidden && t("keepHidden")),
        described(item.description),
      ],
      item.custom && button(t("edit"), change, { class: "quiet" }),
      button(price, setPrice, { "aria-label": `${item.name}: ${price}` }),
    );
  }
  const items = live(
    table,
    () => table.state.catalog,
    (all) => list(all.map(entry)),
  );
  return panel(
    t("itemsAndPrices"),
    h("details", {}, h("summary", {}, t("priceList")), items.node),
    buttons(button(t("newItem"), () => defineItem(table))),
  );
}
