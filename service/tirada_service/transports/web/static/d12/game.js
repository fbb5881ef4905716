/** The d12 game, as the shared screens see it. */

import { t } from "../language.js";
import { choice } from "../ui/fields.js";
import { gauge } from "../ui/parts.js";
import { counterField, countersOf } from "./counters.js";
import { creation, editSheet, newNpc } from "./editor.js";
import { fight } from "./fighting.js";
import { sheet } from "./sheet.js";

const COUNTERS_AT_A_GLANCE = 3;

/** @type {import("../games.js").Game} */
export const d12 = {
  glance: (character) =>
    countersOf(/** @type {Api.D12Character} */ (character))
      .slice(0, COUNTERS_AT_A_GLANCE)
      .map(({ name, value, maximum }) => gauge(name, value, maximum)),
  sheet,
  editor: { label: "editSheet", open: editSheet },
  creation,
  newNpc,
  fight,
  conditionFields: (table, { bearer }) => ({ counter: counterField(table, bearer && [bearer]) }),
  houseRules(rules) {
    const options = /** @type {const} */ (["TAGS", "BASE_TEN"]).map((value) => ({ value, label: t(value) }));
    return { magicRule: choice(t("magicRule"), options, rules.magicRule) };
  },
};
