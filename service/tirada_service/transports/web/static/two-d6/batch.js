/** What a batch of the 2d6 game asks for. */

import { t } from "../language.js";
import { choice, number, toggle } from "../ui/fields.js";
import { group, mapped } from "../ui/groups.js";
import { attributeFields } from "./choices.js";

/** @type {import("../screens/batches.js").BatchForm} */
export function twoD6Batch(table) {
  const classes = table.state.classes.map(({ characterClass: value, name: label }) => ({ value, label }));
  /** @param {string} legend */
  const bounds = (legend) =>
    group(
      attributeFields(table, (_, label) => number(label, { least: 0, optional: true })),
      { legend },
    );
  return {
    mutation: "characterBatchStart",
    fields: {
      characterClass: choice(t("batchClass"), [{ value: "", label: t("batchAnyClass") }, ...classes]),
      shopping: toggle(t("batchShopping")),
    },
    folded: {
      builds: mapped(toggle(t("batchEven")), (even) => (even ? "EVEN" : "LEANING")),
      minimums: bounds(t("batchAtLeast")),
      maximums: bounds(t("batchAtMost")),
    },
  };
}
