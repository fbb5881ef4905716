/** The GM's own screen: the campaign, its members, its files, and what each game adds. */

import { download } from "../api/files.js";
import { t } from "../language.js";
import { membersPanel } from "../people/members.js";
import { edit } from "../screens/editing.js";
import { readCast } from "../state/reading.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { text, toggle } from "../ui/fields.js";
import { group } from "../ui/groups.js";
import { button, buttons, hint, line, list, panel } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { makeBatch } from "./batches.js";
import { importCharacter } from "./imports.js";
import { followMaking, printSheets } from "./jobs.js";
import { importRoster } from "./rosters.js";
import { campaignSize } from "./storage.js";
import { webhooksPanel } from "./webhooks.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
const editCampaign = (table) =>
  edit(table, "campaignEdit", {
    title: t("houseRules"),
    read: async () => (await table.client.read("table")).campaign,
    fields: ({ name, houseRules }) => ({
      name: text(t("campaignName"), { value: name }),
      houseRules: group({
        playersEnterDice: toggle(t("playersEnterDice"), houseRules.playersEnterDice),
        playersKeepSheets: toggle(t("playersKeepSheets"), houseRules.playersKeepSheets),
        ...table.game.houseRules(houseRules),
      }),
    }),
  });

/** @param {Table} table */
async function showArchived(table) {
  const { characters } = await readCast(table.client, { archived: true });
  const lines = characters.map(({ id, name }) => line(h("a", { href: table.link("sheet", id) }, name), null));
  openDialog(t("archivedCharacters"), list(lines, t("nothingFound")));
}

/** @param {Table} table */
async function printParty(table) {
  const { characters } = await readCast(table.client, { npc: false }, Number.POSITIVE_INFINITY);
  const ids = characters.map(({ id }) => id);
  return ids.length ? printSheets(table, ids) : toast(t("noParty"), "bad");
}

/** @param {Table} table */
const campaignPanel = (table) =>
  panel(
    t("campaign"),
    campaignSize(table),
    buttons(
      button(t("houseRules"), () => editCampaign(table)),
      button(t("export"), () => download(table.seat.token, "v1/export")),
    ),
    hint(t("exportWhy")),
  );

/** @param {Table} table */
const charactersPanel = (table) =>
  panel(
    t("manyCharacters"),
    buttons(
      button(t("importRoster"), () => importRoster(table)),
      button(t("importCharacter"), () => importCharacter(table)),
      button(t("makeBatch"), () => makeBatch(table)),
      button(t("lastMade"), () => followMaking(table)),
      button(t("partySheets"), () => printParty(table)),
      button(t("archivedCharacters"), () => showArchived(table)),
    ),
  );

/**
 * A button that leads to a panel, since a phone shows two at a time.
 * @param {HTMLElement} target
 */
function shortcutTo(target) {
  const place = target.querySelector("h3")?.textContent ?? "";
  function go() {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }
  return button(place, go, { "aria-label": t("goTo", { place }) });
}

/** @param {Table} table */
export function gmScreen(table) {
  const ofTheGame = /** @type {HTMLElement[]} */ (table.game.gmPanels?.(table) ?? []);
  const panels = [
    campaignPanel(table),
    membersPanel(table),
    charactersPanel(table),
    ...ofTheGame,
    webhooksPanel(table),
  ];
  return [
    h("h2", {}, t("behindTheScreen")),
    h("div", { class: "contents" }, panels.slice(1).map(shortcutTo)),
    panels,
  ];
}
