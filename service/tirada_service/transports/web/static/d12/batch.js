/** What a batch of the d12 game asks for. */

import { t } from "../language.js";
import { optionsOf, select, text } from "../ui/fields.js";
import { group, mapped, rows } from "../ui/groups.js";

/**
 * Numbers that each character rolls anew.
 * @param {string} legend
 * @param {string} one
 */
function rolled(legend, one) {
  const row = () =>
    group({
      name: text(t("name"), { narrow: true }),
      roll: text(t("dice"), { kind: "dice", narrow: true, example: "1d4+1" }),
    });
  return mapped(rows(legend, one, row), (all) => (all.length ? all : undefined));
}

/** @type {import("../gm/batches.js").BatchForm} */
export const d12Batch = (table) => ({
  mutation: "d12CharacterBatchStart",
  fields: {
    templateId: select(t("batchTemplate"), [
      { value: "", label: t("batchBlank") },
      ...optionsOf(table.state.characters),
    ]),
    attributes: rolled(t("attributes"), t("attribute")),
    skills: rolled(t("skills"), t("skill")),
    counters: rolled(t("counters"), t("counter")),
  },
});
