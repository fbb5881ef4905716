/** Making characters and NPCs. */

import { figure, t } from "../language.js";
import { ask } from "../screens/actions.js";
import { edit, readCharacter } from "../screens/editing.js";
import { figures } from "../show/odds.js";
import { outcome } from "../show/result.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choice, descriptionField, number, select, text, toggle } from "../ui/fields.js";
import { form, objections } from "../ui/form.js";
import { group, rows, when } from "../ui/groups.js";
import { live } from "../ui/live.js";
import { ownDice } from "../ui/own-dice.js";
import { button, buttons, cautions, hint } from "../ui/parts.js";
import { parseNumber } from "../ui/typed-numbers.js";
import { attributeFields, goldField, itemsField } from "./choices.js";
import { effectsText, explanationsOf, healthGauge, loadGauge } from "./numbers.js";

/**
 * @import { Table } from "../table.js"
 * @import { Field } from "../ui/fields.js"
 */

/**
 * The six scores, with a count of the points left and a mark on those that the class favours.
 * @param {Table} table
 * @param {Field} classField
 * @param {() => Api.ClassInfo} chosen
 */
function pointBuy(table, classField, chosen) {
  const { lowest, highest } = chosen();
  const scores = new Map(
    chosen().attributes.map(({ label }) => [
      label,
      number(label, { value: lowest, least: lowest, most: highest }),
    ]),
  );
  const all = group(
    attributeFields(table, (_, label) => /** @type {Field} */ (scores.get(label))),
    { legend: t("attributes") },
  );
  const left = h("p", { class: "points", role: "status" });

  function update() {
    const spent = [...scores.values()].reduce(
      (sum, { control }) => sum + (parseNumber(control.value) || 0),
      0,
    );
    const points = chosen().points - spent;
    left.textContent = t(points < 0 ? "pointsOver" : points ? "pointsLeft" : "pointsSpent", {
      n: Math.abs(points),
    });
    left.dataset.sign = String(Math.sign(points));
    for (const { label, favoured } of chosen().attributes)
      scores.get(label)?.node.classList.toggle("favoured", favoured);
  }
  all.node.querySelector("legend")?.after(left);
  all.node.append(hint(t("favouredHint")));
  for (const { node } of [all, classField]) node.addEventListener("input", update);
  update();
  return all;
}

/**
 * @param {Table} table
 * @param {Api.CharacterPreviewInput} draft
 */
async function sketch(table, { characterClass, attributes, weapon }) {
  const { sheet, warnings, userErrors } = await table.client.study("characterSketch", {
    characterClass,
    attributes,
    weapon,
  });
  if (!sheet) return objections(userErrors);
  /** @type {[string, string][]} */
  const values = explanationsOf(table, sheet).derived.map(({ label, value }) => [label, figure(value)]);
  const kit = sheet.inventory.map(({ item, quantity }) =>
    quantity > 1 ? `${item.name} × ${quantity}` : item.name,
  );
  return [
    h("div", { class: "gauges" }, healthGauge(sheet), loadGauge(table, sheet)),
    figures(...values),
    hint(kit.join(", ")),
    cautions(warnings),
  ];
}

/**
 * @param {Table} table
 * @param {Api.CharacterPayload} created
 */
function welcome(table, { character, event, summary, warnings }) {
  const id = String(character?.id);
  table.note({ characterId: id });
  const onward = buttons(button(t("toTheSheet"), closeDialogs, { class: "primary" }));
  const dialog = openDialog(
    t("startingGold"),
    outcome(event?.result ?? {}, summary),
    cautions(warnings),
    onward,
  );
  dialog.addEventListener("close", () => location.replace(table.link("sheet", id)));
}

/**
 * What a class gains and gives up.
 * @param {Table} table
 * @param {Api.ClassInfo} info
 */
function classText(table, { bonuses, strikesWithDexterity, casts, wears }) {
  const armor = wears.length ? !wears.includes("HEAVY") && t("noHeavyArmor") : t("noArmor");
  const gains = [strikesWithDexterity && t("strikesWithDexterity"), casts && t("castsSpells")];
  return [effectsText(table, bonuses), ...gains, armor].filter(Boolean).join(" · ");
}

/**
 * @param {Table} table
 * @param {Api.ClassInfo[]} classes
 */
function creationForm(table, classes) {
  const options = classes.map((each) => ({
    value: each.characterClass,
    label: each.name,
    detail: classText(table, each),
  }));
  const characterClass = choice(t("class"), options);
  const chosen = () => classes.find((each) => each.characterClass === characterClass.read()) ?? classes[0];
  const arms = classes
    .flatMap(({ weaponChoices }) => weaponChoices)
    .map(({ id, name, damage }) => ({ value: id, label: name, detail: damage ?? "" }));
  return form({
    body: group(
      {
        name: text(t("name")),
        characterClass,
        weapon: when(characterClass, () => chosen().weaponChoices.length, choice(t("weapon"), arms)),
        attributes: pointBuy(table, characterClass, chosen),
      },
      {
        folded: {
          description: descriptionField(),
          dice: ownDice(table),
        },
      },
    ),
    submit: t("createAndRoll", { dice: chosen().startingGold }),
    draft: "creation",
    preview: (draft) => sketch(table, draft),
    send: (input) => table.act("characterCreate", input),
    done: (created) => welcome(table, created),
  });
}

/** @param {Table} table */
export function creation(table) {
  const classes = () => table.remember("classes", () => table.client.read("classes"));
  return live(table, classes, (answer) => creationForm(table, answer.classes)).node;
}

/** @param {Api.Weapon} [weapon] */
const naturalWeapon = (weapon) =>
  group({
    name: text(t("name"), { value: weapon?.name, example: t("naturalWeaponExample") }),
    damage: text(t("damage"), { value: weapon?.damage, kind: "dice", example: "1d6", narrow: true }),
  });

/** @type {Record<string, Api.Stat>} What an NPC may have fixed, by its name in an input. */
const FIXED = { maxHealth: "MAX_HEALTH", defense: "DEFENSE", absorption: "ABSORPTION", power: "POWER" };

/**
 * @param {Table} table
 * @param {Record<string, number | null>} [values]
 */
function fixedFields(table, values = {}) {
  const options = { optional: true, least: 0, hint: t("blankForUsual") };
  const fields = Object.entries(FIXED).map(([name, stat]) => [
    name,
    number(table.labelOf(stat), { ...options, value: values[name] }),
  ]);
  return Object.fromEntries(fields);
}

/**
 * @param {Table} table
 * @param {string} id
 */
export const editNpc = (table, id) =>
  edit(table, "npcEdit", {
    title: t("weaponsAndValues"),
    given: { characterId: id },
    async read() {
      const { version, sheet } = /** @type {import("./sheet.js").Shown} */ (await readCharacter(table, id));
      const fixed = Object.entries(FIXED).map(([name, stat]) => {
        const terms = sheet.explanations.find((each) => each.stat === stat)?.terms;
        return [name, terms?.find(({ key }) => key === "fixed")?.value];
      });
      return { version, naturalWeapons: sheet.naturalWeapons, ...Object.fromEntries(fixed) };
    },
    fields: (npc) => ({
      naturalWeapons: rows(t("naturalWeapons"), t("naturalWeapon"), naturalWeapon, npc.naturalWeapons),
      ...fixedFields(table, npc),
    }),
  });

/**
 * @param {Table} table
 * @param {(report: Api.EventPayload) => void} [after]
 */
export async function newNpc(table, after) {
  const { classes } = await table.client.read("classes");
  const options = classes.map(({ characterClass, name }) => ({ value: characterClass, label: name }));
  ask(table, "npcCreate", {
    title: t("newNpc"),
    after,
    submit: t("create"),
    fields: {
      name: text(t("name")),
      count: number(t("howMany"), { value: 1, least: 1 }),
      attributes: group(
        attributeFields(table, (_, label) => number(label, { value: classes[0].lowest, least: 0 })),
        { legend: t("attributes") },
      ),
      items: itemsField(table),
      naturalWeapons: rows(t("naturalWeapons"), t("naturalWeapon"), naturalWeapon),
      hidden: toggle(t("keepHidden"), true),
    },
    folded: {
      characterClass: select(t("class"), [{ value: "", label: t("none") }, ...options]),
      ...fixedFields(table),
      gold: goldField(),
      description: descriptionField(),
    },
  });
}
