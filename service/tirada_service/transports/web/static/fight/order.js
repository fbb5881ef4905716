/** The combatants in the order of their turns, each with its health and its conditions. */

import { t } from "../language.js";
import { act } from "../screens/actions.js";
import { conditionBadge } from "../screens/conditions.js";
import { isStanding } from "../state/changes.js";
import { h } from "../ui/dom.js";
import { arranger } from "../ui/keyed.js";
import { badge, button } from "../ui/parts.js";
import { combatantMenu } from "./combatant.js";
import { titleOf } from "./moves.js";

/**
 * @import { AnyCharacter, Table } from "../table.js"
 * @typedef {object} Place All that a row shows.
 * @property {string} encounterId
 * @property {Api.Combatant} combatant
 * @property {AnyCharacter} [character] Missing once it is archived.
 * @property {number} number From 1.
 * @property {boolean} current
 * @property {import("./moves.js").Attack | false} [attack] What the one whose turn it is would do to it.
 */

/** On a phone, such a word does not fit beside the buttons. */
const LONG_WORD = /\S{11}/;

/**
 * @param {Table} table
 * @param {Place} place
 */
function badges(table, { combatant, character }) {
  if (!character || character.archived) return badge(t("archived"));
  if (!isStanding(character)) return badge(t("dead"), "bad");
  return [
    combatant.out && badge(t("out")),
    character.mine && !table.isGm && badge(t("yours"), "good"),
    character.visibility === "OFFSTAGE" && badge(t("OFFSTAGE")),
    character.sheet?.conditions.map(conditionBadge),
  ];
}

/**
 * The one thing most likely to be done to it now. The d12 game has no death, so a GM marks the fallen out.
 * @param {Table} table
 * @param {Place} place
 */
function shortcut(table, { encounterId, combatant: { characterId, name, out }, character, attack }) {
  if (!character || !isStanding(character) || out) return null;
  const key = { "data-key": `${characterId} act` };
  if (table.isGm && table.game.fight.hasFallen(character)) {
    const markOut = () => act(table, "encounterEdit", { encounterId, out: [characterId] });
    return button(t("markOut"), markOut, { ...key, "aria-label": `${t("markOut")}: ${name}` });
  }
  if (!attack) return null;
  const label = `${attack.move.verb} ${name} (${attack.move.name})`;
  return button(attack.move.verb, () => attack.move.open(characterId), {
    ...key,
    class: "accent",
    title: titleOf(attack.move),
    "aria-label": label,
  });
}

/**
 * @param {Table} table
 * @param {Place} place
 */
function row(table, place) {
  const { encounterId, combatant, character, number, current } = place;
  const { characterId: id, name, initiative, out } = combatant;
  const active = character && isStanding(character) && !out;
  const menu = () => combatantMenu(table, encounterId, combatant);
  return h(
    "li",
    {
      class: `${combatant.side === "FOES" ? "npc" : "hero"} ${active ? "" : "idle"} ${LONG_WORD.test(name) ? "long" : ""}`,
      "aria-current": current && "step",
    },
    h("span", { class: "place", title: initiative !== null && `${t("initiative")} ${initiative}` }, number),
    h(
      "div",
      { class: "who" },
      h("a", { href: table.link("sheet", id), "data-key": `${id} sheet` }, name),
      badges(table, place),
    ),
    h(
      "div",
      { class: "vitals" },
      character?.sheet && isStanding(character) && table.game.fight.health(character),
    ),
    h(
      "div",
      { class: "acts" },
      shortcut(table, place),
      table.isGm &&
        button("···", menu, {
          class: "quiet",
          "data-key": `${id} menu`,
          "aria-label": t("moreFor", { what: name }),
        }),
    ),
  );
}

/** @param {Table} table */
export function order(table) {
  const node = h("ol", { class: "order", "aria-label": t("turnOrder") });
  const arrange = arranger(node);

  /**
   * @param {Api.Encounter} encounter
   * @param {import("./moves.js").Attack} [attack]
   */
  function update({ id: encounterId, combatants, current }, attack) {
    const parts = combatants.map((combatant, index) => {
      const character = table.character(combatant.characterId);
      /** @type {Place} */
      const place = {
        encounterId,
        combatant,
        character,
        number: index + 1,
        current: combatant.characterId === current?.characterId,
        attack: attack && combatant.side !== current?.side && attack,
      };
      const print = { ...place, attack: place.attack && [place.attack.by.id, place.attack.move] };
      return { key: combatant.characterId, print, draw: () => row(table, place) };
    });
    arrange(parts);
  }
  return { node, update };
}
