/** A trap, a fall or a fire that threatens several at once, in either game. */

import { t } from "../language.js";
import { roll } from "../screens/actions.js";
import { leftCondition } from "../screens/conditions.js";
import { atLeastOne, someCharacters } from "../screens/targets.js";
import { text } from "../ui/fields.js";

/**
 * @param {import("../table.js").Table} table
 * @param {(character: import("../table.js").AnyCharacter) => boolean} among Whom it may fall on.
 * @param {Pick<import("../screens/actions.js").Action<"hazardRoll">, "fields" | "preview">} ofTheGame
 */
export const springHazard = (table, among, { fields, preview }) =>
  roll(table, "hazardRoll", {
    title: t("hazard"),
    submit: t("springIt"),
    fields: {
      name: text(t("hazardName"), { example: t("hazardExample"), narrow: true }),
      damage: text(t("damage"), { kind: "dice", optional: true, narrow: true, example: "1d6" }),
      characterIds: atLeastOne(someCharacters(table, t("who"), { among })),
      ...fields,
      condition: leftCondition(table),
    },
    preview,
  });
