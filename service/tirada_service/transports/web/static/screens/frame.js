/** What stays on show inside a campaign: its name, the tabs and the log, around one screen at a time. */

import { fightScreen } from "../fight/screen.js";
import { ownTurn } from "../fight/turns.js";
import { gmScreen } from "../gm/screen.js";
import { t } from "../language.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/parts.js";
import { banner } from "./banner.js";
import { characterScreen } from "./character.js";
import { log } from "./log.js";
import { partyScreen } from "./party.js";
import { roller } from "./roller.js";
import { rulesButton } from "./rules.js";

/**
 * @import { Table } from "../table.js"
 * @typedef {"party" | "fight" | "sheet" | "dice" | "log" | "gm"} Tab
 */

/**
 * The sheet last opened of those that the viewer acts with, else any of its own.
 * @param {Table} table
 */
function usualCharacter(table) {
  const own = table.state.characters.filter((each) => table.controls(each));
  return (own.find(({ id }) => id === table.seat.characterId) ?? own[0])?.id;
}

/**
 * @param {Table} table
 * @param {string[]} path
 * @returns {[Tab, import("../ui/dom.js").Content]}
 */
function screenAt(table, [name, id]) {
  const { game } = table;
  const characterId = id ?? usualCharacter(table);
  if (name === "sheet" && characterId) return ["sheet", characterScreen(table, characterId)];
  if ((name === "sheet" || name === "new") && table.plays) {
    return ["sheet", [h("h2", {}, t("newCharacter")), h("div", { class: "panel" }, game.creation(table))]];
  }
  if (name === "shop" && game.shop && id) return ["sheet", game.shop(table, id)];
  if (name === "fight") return ["fight", fightScreen(table, id)];
  if (name === "dice")
    return [
      "dice",
      [h("div", { class: "heading" }, h("h2", {}, t("dice")), rulesButton(table)), roller(table)],
    ];
  if (name === "gm" && table.isGm) return ["gm", gmScreen(table)];
  // A wide screen always shows the log, and needs something beside it.
  return [name === "log" ? "log" : "party", partyScreen(table)];
}

/** @param {Table} table */
export function campaignFrame(table) {
  /** @type {(Tab | false)[]} */
  const offered = ["party", table.plays && "sheet", "fight", "dice", "log", table.isGm && "gm"];
  const tabs = offered
    .filter((tab) => tab !== false)
    .map((tab) => h("a", { href: table.link(tab), "data-tab": tab }, icon(tab), t(tab)));
  const title = h("span");
  const connection = h("p", { class: "connection", role: "status" });
  const screen = h("div", { class: "screen" });
  const main = h("main", { tabindex: -1 }, screen, log(table));
  const node = h("div", { class: "campaign" }, banner(title, h("nav", {}, tabs)), connection, main);

  function update() {
    title.textContent = table.state.campaign.name;
    document.title = `${table.state.campaign.name} · Tirada`;
    const called = table.state.encounters.some((each) =>
      table.isGm ? ownTurn(table, each)?.npc : ownTurn(table, each),
    );
    tabs.find(({ dataset }) => dataset.tab === "fight")?.classList.toggle("called", called);
    const said = table.connected ? "" : t("reconnecting");
    if (connection.textContent !== said) connection.textContent = said;
  }
  table.watch(node, update);
  update();

  /** @param {string[]} path */
  function show(path) {
    const [tab, content] = screenAt(table, path);
    node.dataset.tab = tab;
    for (const link of tabs) link.setAttribute("aria-current", link.dataset.tab === tab ? "page" : "false");
    fill(screen, content);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  return { node, show };
}
