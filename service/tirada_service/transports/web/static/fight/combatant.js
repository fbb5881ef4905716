/** What a GM can do to one combatant without leaving the fight. */

import { t } from "../language.js";
import { actAndClose } from "../screens/actions.js";
import { reveal } from "../screens/character.js";
import { conditionLines, setCondition } from "../screens/conditions.js";
import { isStanding } from "../state/changes.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { live } from "../ui/live.js";
import { button, buttons, hint } from "../ui/parts.js";
import { copy } from "./joining.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {AnyCharacter} character
 */
const ofTheCharacter = (table, encounterId, character) => [
  h("div", {}, table.game.fight.health(character)),
  conditionLines(table, character),
  buttons(
    table.game.fight.adjustments(table, character),
    isStanding(character) && button(t("addCondition"), () => setCondition(table, character)),
  ),
  character.npc &&
    buttons(
      button(t("makeCopies"), () => copy(table, character, encounterId)),
      button(t("visibility"), () => reveal(table, character)),
    ),
];

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {Api.Combatant[]} combatants
 * @param {Api.Combatant} combatant
 */
function ofItsPlace(table, encounterId, combatants, combatant) {
  const { characterId: id, out, side } = combatant;
  /** @type {(label: string, change: Api.EncounterEditInput) => HTMLElement} */
  const edit = (label, change) =>
    button(label, () => actAndClose(table, "encounterEdit", { encounterId, ...change }));

  /** @type {(label: string, by: number) => HTMLElement | undefined} */
  function move(label, by) {
    const to = combatants.indexOf(combatant) + by;
    const order = combatants.map(({ characterId }) => characterId).filter((each) => each !== id);
    order.splice(to, 0, id);
    return combatants[to] && edit(label, { order });
  }

  return [
    buttons(move(t("actEarlier"), -1), move(t("actLater"), 1)),
    buttons(
      out ? edit(t("markBack"), { back: [id] }) : edit(t("markOut"), { out: [id] }),
      side === "FOES" ? edit(t("toTheParty"), { party: [id] }) : edit(t("toTheFoes"), { foes: [id] }),
      edit(t("leaveFight"), { remove: [id] }),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string} encounterId
 * @param {Api.Combatant} opened As it was when its menu was opened.
 */
export function combatantMenu(table, encounterId, { characterId: id, name, initiative }) {
  const read = () => ({
    character: table.character(id),
    combatants: table.state.encounters.find((each) => each.id === encounterId)?.combatants ?? [],
  });
  const menu = live(table, read, ({ character, combatants }) => {
    const combatant = combatants.find(({ characterId }) => characterId === id);
    if (!combatant) return hint(t("noLongerFights"));
    return [
      ...(character ? ofTheCharacter(table, encounterId, character) : []),
      ...ofItsPlace(table, encounterId, combatants, combatant),
    ];
  });
  openDialog(name, initiative !== null && hint(`${t("initiative")} ${initiative}`), menu.node);
}
