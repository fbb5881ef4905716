/** What an event does to the page's copy of a campaign. Nothing here asks the server, or changes what it is given. */

import { MOST_BROUGHT } from "../api/documents.js";

/**
 * @import { AnyCharacter } from "../table.js"
 * @import { State } from "./reading.js"
 */

const OF_MEMBERS = ["characterAssign", "memberEdit", "memberRemove", "memberLeave"];

/** @param {AnyCharacter} [character] Whether it has all its sheet. A glance does not ask for the notes. */
export const isWhole = (character) => character?.gmNotes !== undefined;

/** @param {AnyCharacter} character The d12 game has no death. */
export const isStanding = (character) => !character.archived && !("dead" in character && character.dead);

/**
 * @param {State} state
 * @param {string} id
 */
export const characterIn = ({ characters, archived }, id) =>
  characters.find((each) => each.id === id) ?? archived.find((each) => each.id === id);

/** @param {Api.Event} event */
const broughtBy = (event) => [...event.characters, ...event.d12Characters];

/**
 * @param {AnyCharacter} copy
 * @param {AnyCharacter} [held]
 */
const supersedes = (copy, held) =>
  !held || copy.version > held.version || (copy.version === held.version && isWhole(copy));

/**
 * @param {State} state
 * @param {AnyCharacter[]} copies Each is kept, unless the one held is newer.
 * @param {string[]} [goneIds]
 * @returns {State}
 */
export function withCharacters(state, copies, goneIds = []) {
  const held = new Map([...state.characters, ...state.archived].map((each) => [each.id, each]));
  for (const id of goneIds) held.delete(id);
  for (const copy of copies) if (supersedes(copy, held.get(copy.id))) held.set(copy.id, copy);
  const known = [...held.values()]
    .filter(({ visibility }) => visibility !== "OFFSTAGE" || state.viewer.role === "GM")
    .sort((a, b) => (a.id < b.id ? -1 : 1)); // An id starts with its time.
  return {
    ...state,
    characters: known.filter(({ archived }) => !archived),
    archived: known.filter(({ archived }) => archived),
  };
}

/**
 * @param {Api.Encounter[]} encounters
 * @param {Api.EncounterState} step
 */
function afterStep(encounters, { encounterId: id, combatants, ...turn }) {
  const order = combatants ?? encounters.find((each) => each.id === id)?.combatants ?? [];
  const others = encounters.filter((each) => each.id !== id);
  const { current } = turn;
  const updated = order.map((each) => (each.characterId === current?.characterId ? current : each));
  return turn.ended
    ? others
    : [...others, { id, ...turn, combatants: updated }].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * @param {Api.Encounter} encounter
 * @param {AnyCharacter[]} characters
 */
function refreshed(encounter, characters) {
  /** @param {Api.Combatant} combatant */
  function named(combatant) {
    const character = characters.find(({ id }) => id === combatant.characterId);
    if (!character) return combatant;
    const lastTurnRound = isStanding(character) ? combatant.lastTurnRound : null;
    return { ...combatant, name: character.name, lastTurnRound };
  }
  const { current, combatants } = encounter;
  return { ...encounter, current: current && named(current), combatants: combatants.map(named) };
}

/**
 * Applying it to a state that already shows it does no lasting harm, as long as every later event follows.
 * @param {State} state
 * @param {Api.Event} event From the live feed.
 * @returns {State}
 */
export function afterEvent(state, event) {
  const brought = broughtBy(event);
  const offstage = event.characterIds
    .slice(0, MOST_BROUGHT)
    .filter((id) => !brought.some((each) => each.id === id));
  const { encounter: step } = event.result;
  const encounters = step ? afterStep(state.encounters, step) : state.encounters;
  return {
    ...withCharacters(state, brought, offstage),
    encounters: encounters.map((each) => refreshed(each, brought)),
  };
}

/**
 * Whether an event changed more than it brings, so that the campaign must be read again.
 * @param {Api.Event} event
 * @param {State} before
 * @param {State} after
 */
export function outdates(event, before, after) {
  /** @param {string} id */
  const restaged = (id) => characterIn(before, id)?.visibility !== characterIn(after, id)?.visibility;
  /** @param {string} id Only the server knows its side now, or whether its turn went by while it was down. */
  function returnedOrTurned(id) {
    const [then, now] = [characterIn(before, id), characterIn(after, id)];
    const fights = after.encounters.some(({ combatants }) =>
      combatants.some((each) => each.characterId === id),
    );
    return fights && now && (then?.side !== now.side || (!isStanding(then) && isStanding(now)));
  }
  const order = event.result.encounter?.combatants;
  return (
    event.changesOtherSheets ||
    Boolean(event.result.rereadAll) ||
    event.changes.some(({ characterId }) => !characterId) ||
    OF_MEMBERS.includes(event.kind) ||
    (!order && event.characterIds.some(returnedOrTurned)) ||
    event.characterIds.length > MOST_BROUGHT ||
    // Only the server knows where in the order an NPC stands that was unseen until now.
    (after.viewer.role !== "GM" &&
      after.encounters.length > 0 &&
      !order &&
      event.characterIds.some(restaged)) ||
    Boolean(order?.some(({ characterId }) => !isWhole(characterIn(after, characterId))))
  );
}

/**
 * Earlier events, with the marks that one leaves on those that it undoes or settles.
 * @param {Api.Event} event
 * @param {Api.Event[]} events
 */
export function markedBy(event, events) {
  /** @param {Api.Event} [citing] */
  const citedBy = (citing) => events.find(({ id }) => id === citing?.result.citedEventId);
  const undone = event.kind === "eventUndo" ? citedBy(event) : undefined;
  const settling = undone ?? event;
  const [mark, settled] = [markLeftBy(settling), citedBy(settling)];
  return events.map((each) => {
    if (each === undone) return { ...each, undone: true };
    return mark && each === settled ? { ...each, [mark]: !undone } : each;
  });
}

/** @param {Api.Event} event */
function markLeftBy({ kind, result }) {
  if (kind === "woundsDiscard") return "discarded";
  return kind === "woundsApply" || result.counterChanges?.length ? "applied" : null;
}
