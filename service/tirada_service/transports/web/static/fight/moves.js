/** How the viewer's character stands, and what it can do: a button for each weapon, spell or gift. */

import { t } from "../language.js";
import { recallForTab, rememberForTab } from "../memory.js";
import { conditionBadge } from "../screens/conditions.js";
import { isStanding, isWhole } from "../state/changes.js";
import { h } from "../ui/dom.js";
import { arranger } from "../ui/keyed.js";
import { button, hint } from "../ui/parts.js";
import { ownTurn } from "./turns.js";

/**
 * @import { AnyCharacter, Table } from "../table.js"
 *
 * @typedef {object} Move
 * @property {string} verb
 * @property {string} name
 * @property {string} detail
 * @property {boolean} harms Whether it is for foes.
 * @property {string | false} [barred] Why it cannot be made now.
 * @property {(targetId?: string) => void} open Opens its roll.
 *
 * @typedef {{ by: AnyCharacter, move: Move }} Attack
 */

/** @param {Move} move */
export const titleOf = ({ verb, name }) => `${verb}: ${name}`;

/**
 * Whoever has the turn, if the viewer plays it. A player's own stays at hand out of turn, as nothing bars acting.
 * @param {Table} table
 * @param {Api.Encounter} encounter
 */
function playing(table, encounter) {
  const fighters = encounter.combatants.flatMap(({ characterId }) => table.character(characterId) ?? []);
  const own = fighters.find((each) => !table.isGm && table.controls(each) && isStanding(each));
  return ownTurn(table, encounter) ?? own;
}

/** @param {Table} table */
export function movesPanel(table) {
  const { fight } = table.game;
  const node = h("div", { class: "moves", role: "group" });
  const arrange = arranger(node);

  /**
   * @param {Api.Encounter} encounter
   * @param {() => void} redraw For when the usual attack changes.
   * @returns {Attack | undefined} What a tap on a foe does, in the viewer's turn: the last attack, or the first.
   */
  function update(encounter, redraw) {
    const actor = playing(table, encounter);
    node.hidden = !actor || !isWhole(actor) || !isStanding(actor);
    if (!actor || node.hidden) return undefined;

    const moves = fight.moves(table, actor);
    const attacks = moves.filter(({ harms, barred }) => harms && !barred);
    const usual = attacks.find((each) => titleOf(each) === recallForTab(`move ${actor.id}`)) ?? attacks[0];

    /** @param {Move} move */
    function open(move) {
      move.open();
      if (move.harms) rememberForTab(`move ${actor?.id}`, titleOf(move));
      redraw();
    }

    /** @type {(move: Move, place: number) => HTMLElement} */
    const draw = (move, place) =>
      button(
        [h("span", {}, titleOf(move)), " ", h("small", {}, move.barred || move.detail)],
        () => open(move),
        {
          "data-key": `move ${place}`,
          disabled: Boolean(move.barred),
        },
      );
    const parts = moves.map((move, place) => ({
      key: `${place}`,
      print: [actor, move],
      draw: () => draw(move, place),
    }));
    const state = {
      key: "state",
      print: actor,
      draw: () =>
        h("div", { class: "vitals" }, fight.health(actor), actor.sheet?.conditions.map(conditionBadge)),
    };
    node.setAttribute("aria-label", t("movesOf", { name: actor.name }));
    arrange([state, ...(parts.length ? parts : [{ key: "", print: null, draw: () => hint(t("noMoves")) }])]);
    return usual && actor === ownTurn(table, encounter) ? { by: actor, move: usual } : undefined;
  }
  return { node, update };
}
