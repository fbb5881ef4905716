/** Bringing characters into a fight: those that exist, new ones and copies. */

import { t } from "../language.js";
import { ask, tell } from "../screens/actions.js";
import { atLeastOne, someCharacters } from "../screens/targets.js";
import { isStanding } from "../state/changes.js";
import { openDialog } from "../ui/dialog.js";
import { number, select } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { button, buttons } from "../ui/parts.js";
import { encounterOf } from "./turns.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @returns {(character: AnyCharacter) => boolean} Whether it could join one.
 */
export const isFree = (table) => (character) => isStanding(character) && !encounterOf(table, character.id);

/** What becomes of NPCs that are off stage. Left there, no player could see or attack them. */
export const entranceField = () =>
  select(t("hiddenNpcs"), [
    { value: "ON_STAGE", label: t("enterNamed") },
    { value: "SHOWN", label: t("enterShown") },
    { value: "", label: t("stayHidden") },
  ]);

/**
 * Copies an NPC into a fight. Players know of the copies what they know of it.
 * @param {Table} table
 * @param {AnyCharacter} character
 * @param {string} encounterId
 */
export const copy = (table, { id, visibility }, encounterId) =>
  ask(table, "characterCopy", {
    title: t("makeCopies"),
    given: { characterId: id, encounterId, reveal: visibility },
    fields: { count: number(t("howMany"), { value: 1, least: 1 }) },
  });

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {string[]} [chosen]
 */
export function addCombatants(table, encounterId, chosen) {
  const add = atLeastOne(someCharacters(table, t("who"), { among: isFree(table), chosen }));
  const node = form({
    body: group({ add, reveal: entranceField() }),
    submit: t("addCombatants"),
    draft: ["joining", encounterId],
    send: (input) => table.act("encounterEdit", { encounterId, ...input }),
    done(report) {
      dialog.close();
      tell(report);
    },
  });
  const create = () =>
    table.game.newNpc(table, ({ event }) =>
      addCombatants(table, encounterId, [
        ...add.characters().map(({ id }) => id),
        ...(event?.characterIds ?? []),
      ]),
    );
  const dialog = openDialog(t("addToFight"), buttons(button(t("newNpc"), create)), node);
}
