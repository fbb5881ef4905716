/** Everyone at a glance. */

import { importCharacter } from "../gm/imports.js";
import { t } from "../language.js";
import { invite } from "../people/invitations.js";
import { ownLink, ownLinkReminder } from "../people/links.js";
import { ownSeat } from "../people/own-seat.js";
import { h } from "../ui/dom.js";
import { text } from "../ui/fields.js";
import { live } from "../ui/live.js";
import { button, buttons, hint } from "../ui/parts.js";
import { marks } from "./character.js";
import { conditionBadge } from "./conditions.js";
import { WORTH_SEARCHING } from "./targets.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {AnyCharacter[]} characters
 */
function cards(table, characters) {
  /** @param {AnyCharacter} character */
  const card = (character) =>
    h(
      "a",
      { class: "card", href: table.link("sheet", character.id) },
      h(
        "span",
        { class: "name" },
        h("strong", {}, character.name),
        marks(table, character),
        character.sheet?.conditions.map(conditionBadge),
      ),
      character.sheet ? table.game.glance(character, table) : h("small", {}, t("hiddenSheet")),
    );
  return h(
    "ul",
    { class: "cards" },
    characters.map((character) => h("li", {}, card(character))),
  );
}

/** @param {Table} table */
export function partyScreen(table) {
  const search = text(t("search"));
  const searched = () => search.control.value.trim();
  /** @param {boolean} npc */
  async function found(npc) {
    const { characters, complete } = await table.search(searched());
    const searching = Boolean(searched());
    search.node.hidden =
      !searching && characters.length < WORTH_SEARCHING && document.activeElement !== search.control;
    return {
      listed: characters.filter((each) => each.npc === npc),
      empty: !characters.length,
      complete,
      searching,
    };
  }
  const players = live(
    table,
    () => found(false),
    ({ listed, empty, complete, searching }) => [
      !complete && hint(t("searchForMore")),
      listed.length > 0 && cards(table, listed),
      empty && h("p", { class: "empty" }, t(searching ? "nothingFound" : "nobodyYet")),
    ],
  );
  const npcs = live(
    table,
    () => found(true),
    ({ listed }) => listed.length > 0 && [h("h3", {}, t("npcs")), cards(table, listed)],
  );
  search.node.hidden = true;
  search.node.addEventListener("input", () => {
    players.update();
    npcs.update();
  });

  return [
    ownLinkReminder(table),
    h("h2", {}, t("party")),
    search.node,
    players.node,
    live(
      table,
      () => table.keepsSheets,
      () =>
        buttons(
          table.isGm && button(t("invite"), () => invite(table), { class: "primary" }),
          table.plays &&
            h(
              "a",
              { class: table.isGm ? "button" : "button primary", href: table.link("new") },
              t("newCharacter"),
            ),
          table.isGm && button(t("newNpc"), () => table.game.newNpc(table)),
          table.keepsSheets && !table.isGm && button(t("importCharacter"), () => importCharacter(table)),
          button(t("myLink"), () => ownLink(table)),
          button(t("mySeat"), () => ownSeat(table)),
        ),
    ).node,
    table.game.partyActions?.(table),
    npcs.node,
  ];
}
