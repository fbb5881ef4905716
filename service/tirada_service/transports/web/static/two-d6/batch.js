/** What a batch of the 2d6 game asks for. */

import { t } from "../language.js";
import { choice, number, several, toggle } from "../ui/fields.js";
import { group, mapped, when } from "../ui/groups.js";
import { attributeFields, spellOptions } from "./choices.js";

/** @type {import("../gm/batches.js").BatchForm} */
export function twoD6Batch(table) {
  const classes = table.state.classes.map(({ characterClass: value, name: label }) => ({ value, label }));
  /** @param {string} legend */
  const bounds = (legend) =>
    group(
      attributeFields(table, (_, label) => number(label, { least: 0, optional: true })),
      { legend },
    );
  const known = spellOptions(table);
  const spells = several(t("batchSpells"), known);
  const spellCount = number(t("batchSpellCount"), { least: 1, optional: true, hint: t("blankForAll") });
  return {
    mutation: "characterBatchStart",
    fields: {
      characterClass: choice(t("batchClass"), [{ value: "", label: t("batchAnyClass") }, ...classes]),
      shopping: toggle(t("batchShopping")),
    },
    folded: {
      spells: known.length > 0 && mapped(spells, (ids) => (ids.length ? ids : undefined)),
      spellCount: when(spells, (ids) => ids.length > 1, spellCount),
      builds: mapped(toggle(t("batchEven")), (even) => (even ? "EVEN" : "LEANING")),
      minimums: bounds(t("batchAtLeast")),
      maximums: bounds(t("batchAtMost")),
    },
  };
}
