/** Whom each character last attacked, so that its next attack begins aimed. */

import { recallForTab, rememberForTab } from "../memory.js";
import { isStanding } from "../state/changes.js";
import { areFoes, encounterOf } from "./turns.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * The one of the other side that a character last attacked from this tab, if it is still there to attack.
 * @param {Table} table
 * @param {AnyCharacter} attacker
 */
export function lastFoe(table, attacker) {
  const id = String(recallForTab(`foe ${attacker.id}`));
  const out = encounterOf(table, attacker.id)?.combatants.some((each) => each.characterId === id && each.out);
  const foe = table.character(id);
  return foe && isStanding(foe) && !out && areFoes(table, attacker, foe) ? foe.id : undefined;
}

/**
 * @param {Table} table
 * @param {AnyCharacter} attacker
 * @param {AnyCharacter[]} targets
 */
export function noteFoe(table, attacker, targets) {
  const foe = targets.find((each) => areFoes(table, attacker, each));
  if (foe) rememberForTab(`foe ${attacker.id}`, foe.id);
}
