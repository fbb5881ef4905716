/** Bringing characters into a fight: those that exist, new ones and copies. */

import { t } from "../language.js";
import { act, ask, tell } from "../screens/actions.js";
import { atLeastOne, isStanding, someCharacters } from "../screens/targets.js";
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
 * @param {Table} table
 * @param {AnyCharacter[]} characters
 * @param {string | undefined} entrance What `entranceField` read.
 * @returns {Promise<Api.EventPayload | null>} The refusal, if there was one.
 */
export async function bringOnStage(table, characters, entrance) {
  const characterIds = characters.filter(({ visibility }) => visibility === "OFFSTAGE").map(({ id }) => id);
  if (!entrance || !characterIds.length) return null;
  const visibility = /** @type {Api.Visibility} */ (entrance);
  const report = await table.act("npcReveal", { characterIds, visibility });
  return report.userErrors.length ? report : null;
}

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {string[]} add
 */
export const enlist = (table, encounterId, add) => act(table, "encounterEdit", { encounterId, add });

/**
 * Copies an NPC. Players know of the copies what they know of it.
 * @param {Table} table
 * @param {AnyCharacter} character
 * @param {(ids: string[]) => unknown} made
 */
export function copy(table, { id, visibility }, made) {
  ask(table, "characterCopy", {
    title: t("makeCopies"),
    given: { characterId: id },
    fields: { count: number(t("howMany"), { value: 1, least: 1 }) },
    async after({ event }) {
      const characterIds = event?.characterIds ?? [];
      if (visibility !== "OFFSTAGE") await act(table, "npcReveal", { characterIds, visibility });
      await made(characterIds);
    },
  });
}

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {string[]} [chosen]
 */
export function addCombatants(table, encounterId, chosen) {
  const add = atLeastOne(someCharacters(table, t("who"), { among: isFree(table), chosen }));
  const entrance = entranceField();
  const node = form({
    body: group({ add, entrance }),
    submit: t("addCombatants"),
    send: async () =>
      (await bringOnStage(table, add.characters(), entrance.read())) ??
      table.act("encounterEdit", { encounterId, add: add.read() }),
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
