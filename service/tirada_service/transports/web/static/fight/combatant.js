/** What a GM can do to one combatant without leaving the fight. */

import { t } from "../language.js";
import { act } from "../screens/actions.js";
import { reveal } from "../screens/character.js";
import { conditionLines, setCondition } from "../screens/conditions.js";
import { isStanding } from "../state/changes.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { live } from "../ui/live.js";
import { button, buttons, hint } from "../ui/parts.js";
import { copy } from "./joining.js";

/**
 * @param {import("../table.js").Table} table
 * @param {string} encounterId
 * @param {string} id The character's.
 */
export function combatantMenu(table, encounterId, id) {
  const { combatants = [] } = table.state.encounters.find((each) => each.id === encounterId) ?? {};
  const place = combatants.findIndex(({ characterId }) => characterId === id);
  const { name, out, initiative, side } = combatants[place];
  const character = table.character(id);
  const { fight } = table.game;

  /** @type {(label: string, change: Api.EncounterEditInput) => HTMLElement} */
  const edit = (label, change) =>
    button(label, () => act(table, "encounterEdit", { encounterId, ...change }).then(closeDialogs));

  /** @type {(label: string, to: number) => HTMLElement | undefined} */
  function move(label, to) {
    const order = combatants.map(({ characterId }) => characterId).filter((each) => each !== id);
    order.splice(to, 0, id);
    return combatants[to] && edit(label, { order });
  }

  openDialog(
    name,
    initiative !== null && hint(`${t("initiative")} ${initiative}`),
    character && [
      live(
        table,
        () => table.character(id) ?? character,
        (now) => [fight.health(now), conditionLines(table, now)],
      ).node,
      buttons(
        fight.adjustments(table, character),
        isStanding(character) && button(t("addCondition"), () => setCondition(table, character)),
      ),
      character.npc &&
        buttons(
          button(t("makeCopies"), () => copy(table, character, encounterId)),
          button(t("visibility"), () => reveal(table, character)),
        ),
    ],
    buttons(move(t("actEarlier"), place - 1), move(t("actLater"), place + 1)),
    buttons(
      out ? edit(t("markBack"), { back: [id] }) : edit(t("markOut"), { out: [id] }),
      side === "FOES" ? edit(t("toTheParty"), { party: [id] }) : edit(t("toTheFoes"), { foes: [id] }),
      edit(t("leaveFight"), { remove: [id] }),
    ),
  );
}
