/** Who is in which fight, and whose turn it is. */

import { t } from "../language.js";
import { actAndClose } from "../screens/actions.js";
import { button } from "../ui/parts.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} characterId
 */
export const encounterOf = (table, characterId) =>
  table.state.encounters.find(({ combatants }) =>
    combatants.some((each) => each.characterId === characterId),
  );

/**
 * As the server says: in its fight, if it is in one.
 * @param {Table} table
 * @param {AnyCharacter} character
 */
const sideOf = (table, { id, side }) =>
  encounterOf(table, id)?.combatants.find(({ characterId }) => characterId === id)?.side ?? side;

/** @type {(table: Table, one: AnyCharacter, other: AnyCharacter) => boolean} */
export const areFoes = (table, one, other) => sideOf(table, one) !== sideOf(table, other);

/**
 * The character whose turn it is, if the viewer acts with it.
 * @param {Table} table
 * @param {Api.Encounter} encounter
 */
export function ownTurn(table, { current }) {
  const character = current && table.character(current.characterId);
  return character && table.controls(character) ? character : undefined;
}

/**
 * Says which turn it means, so that two people who end it at once pass only one.
 * @param {Table} table
 * @param {Api.Encounter} encounter
 */
export const endTurn = (table, { id, round, current }) =>
  actAndClose(table, "encounterNext", { encounterId: id, round, characterId: current?.characterId });

/**
 * What a roll offers beside its result, when it was made in its character's turn.
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export const endingTurn = (table, character) => () => {
  const encounter = encounterOf(table, character.id);
  if (encounter?.current?.characterId !== character.id) return null;
  return button(t("endTurn"), () => endTurn(table, encounter), { class: "primary" });
};
