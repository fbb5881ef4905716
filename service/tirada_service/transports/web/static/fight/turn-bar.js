/** The round and whose turn it is, always on show, with the button that ends it. */

import { t } from "../language.js";
import { isStanding } from "../state/changes.js";
import { h } from "../ui/dom.js";
import { button, dotted } from "../ui/parts.js";
import { endTurn, ownTurn } from "./turns.js";

/** @import { Table } from "../table.js" */

/**
 * Who comes next, of those that the viewer knows of.
 * @param {Table} table
 * @param {Api.Encounter} encounter
 */
function upNext(table, { combatants, current, round }) {
  if (!current) return undefined;
  const able = combatants.filter(({ characterId, out }) => {
    const character = table.character(characterId);
    return !out && character && isStanding(character);
  });
  const next = able.find(({ lastTurnRound }) => lastTurnRound !== round) ?? able[0];
  return next?.characterId === current.characterId ? undefined : next;
}

/** @param {Table} table */
export function turnBar(table) {
  /** @type {Api.Encounter} */
  let shown;
  const [round, who, after] = [h("small"), h("strong"), h("small")];
  const ender = button(t("endTurn"), () => endTurn(table, shown), { class: "primary" });
  const status = h("p", { role: "status" }, round, " ", who, " ", after);
  const node = h("div", { class: "turn" }, status, ender);

  /** @type {(node: HTMLElement, text: string) => void} Said again, it would be read out again. */
  function say(node, text) {
    if (node.textContent !== text) node.textContent = text;
  }

  /** @param {Api.Encounter} encounter */
  function update(encounter) {
    shown = encounter;
    const { current } = encounter;
    const [next, own] = [upNext(table, encounter), ownTurn(table, encounter)];
    const yours = Boolean(own) && !table.isGm;
    const unknown = t(table.isGm ? "nobodysTurn" : "gmsTurn");
    say(round, dotted(t("roundNumber", { n: encounter.round }), current && t(yours ? "yourTurn" : "turnOf")));
    say(who, current?.name ?? unknown);
    say(after, next ? t("upNext", { name: next.name }) : "");
    const [longest = ""] = encounter.combatants.map(({ name }) => name).sort((a, b) => b.length - a.length);
    Object.assign(status.dataset, { who: longest, next: t("upNext", { name: longest }) });
    node.classList.toggle("yours", yours);
    ender.hidden = !own && !table.isGm;
  }
  return { node, update };
}
