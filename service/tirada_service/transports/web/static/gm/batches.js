/** Making many characters at random. */

import { d12Batch } from "../d12/batch.js";
import { t } from "../language.js";
import { twoD6Batch } from "../two-d6/batch.js";
import { openDialog } from "../ui/dialog.js";
import { choice, number, text } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group, mapped } from "../ui/groups.js";
import { hint } from "../ui/parts.js";
import { followMaking } from "./jobs.js";

/**
 * @typedef {(table: import("../table.js").Table) => {
 *   mutation: "characterBatchStart" | "d12CharacterBatchStart",
 *   fields: import("../ui/groups.js").Fields,
 *   folded?: import("../ui/groups.js").Fields,
 * }} BatchForm One game's part of the form.
 */

const PURPOSES = /** @type {const} */ (["batchAsNpcs", "batchAsParty", "batchAsFiles"]);

/** @param {import("../table.js").Table} table */
export function makeBatch(table) {
  const { mutation, fields, folded } = (table.seat.system === "D12" ? d12Batch : twoD6Batch)(table);
  const count = number(t("batchCount"), { value: 6, least: 1 });
  const purpose = choice(
    t("batchPurpose"),
    PURPOSES.map((value) => ({ value, label: t(value) })),
  );
  const names = mapped(
    text(t("batchNames"), { kind: "prose", optional: true, hint: t("batchNamesHint") }),
    // On lines of their own, names may have commas.
    (typed) => typed?.split(typed.includes("\n") ? "\n" : /[,;]/).filter((name) => name.trim()),
  );
  const node = form({
    body: group({ count, purpose, ...fields }, { folded: { names, ...folded } }),
    submit: t("create"),
    draft: mutation,
    send: ({ purpose: chosen, ...input }) =>
      table.act(mutation, { ...input, save: chosen !== "batchAsFiles", npc: chosen === "batchAsNpcs" }),
    done: ({ job }) => followMaking(table, { id: String(job?.id), title: "makeBatch" }),
  });
  openDialog(t("makeBatch"), hint(t("batchWhy")), node);
}
