/** What a character carries, and what can be done with each thing. */

import { t } from "../language.js";
import { act, ask, roll } from "../screens/actions.js";
import { oneCharacter, othersThan, recipient } from "../screens/targets.js";
import { figures } from "../show/odds.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { number } from "../ui/fields.js";
import { objections } from "../ui/form.js";
import { mapped } from "../ui/groups.js";
import { badge, button, buttons, cautions, hint, line, list, panel } from "../ui/parts.js";
import { goldField, healingField } from "./choices.js";
import { described, itemDetail, priceText } from "./numbers.js";

/**
 * @import { Table } from "../table.js"
 * @import { Shown } from "./sheet.js"
 */

/**
 * @param {Table} table
 * @param {Api.Character} character
 * @param {Api.Item} item
 */
function use(table, character, item) {
  const given = { characterId: character.id, item: item.id };
  const title = `${t("use")}: ${item.name}`;
  if (!item.heals) {
    return ask(table, "equipmentUse", {
      title,
      submit: t("use"),
      given,
      fields: { quantity: number(t("quantity"), { value: 1, least: 1 }) },
    });
  }
  const fields = {
    targetId: oneCharacter(table, character, t("target"), { chosen: character.id, self: true, helps: true }),
    healing: healingField(table, "herbHealing"),
  };
  const warning = h("div", { role: "status" });
  function warn() {
    const patient = /** @type {Api.Character | undefined} */ (fields.targetId.character());
    const unhurt = patient?.sheet && patient.sheet.health >= patient.sheet.maxHealth;
    fill(warning, unhurt && cautions([{ message: t("atFullHealth", { name: patient.name }) }]));
  }
  fields.targetId.node.addEventListener("input", warn);
  roll(table, "equipmentUse", { title, submit: t("use"), given, fields }, warning);
  table.watch(warning, warn);
  warn();
}

/**
 * Shows what a sale would fetch, and holds the shop to it: while the feed is down, that may be old.
 * @param {Table} table
 */
function offer(table) {
  /** @type {Map<string, number | undefined>} */
  const shown = new Map();
  return {
    /** @param {Record<string, unknown>} sale */
    input: (sale) => ({ ...sale, minGold: shown.get(JSON.stringify(sale.items)) }),
    /** @param {Partial<Api.EquipmentSellInput>} sale */
    async preview({ characterId, items }) {
      const { goods, userErrors } = await table.client.study("saleQuote", { characterId, items });
      shown.set(JSON.stringify(items), goods?.gold);
      return [
        hint(t("sellWhy", { n: table.state.campaign.houseRules.sellPercent })),
        goods ? figures([t("shopPays"), priceText(goods.gold)]) : objections(userErrors),
      ];
    },
  };
}

/**
 * @param {Table} table
 * @param {Api.Character} character
 * @param {Api.InventoryLine} carried
 */
function handle(table, character, { item, quantity }) {
  const given = { characterId: character.id };
  /**
   * @param {"equipmentTransfer" | "equipmentSell" | "equipmentDrop" | "lootTake"} name
   * @param {string} verb
   */
  const part = (name, verb) =>
    button(verb, () => {
      const amount = number(t("quantity"), {
        value: Math.min(quantity, item.packSize),
        least: 1,
        most: quantity,
      });
      const items = mapped(amount, (units) => [{ item: item.id, quantity: units }]);
      const fields =
        name === "equipmentTransfer" ? { targetId: recipient(table, character), items } : { items };
      const quoted = name === "equipmentSell" ? offer(table) : {};
      const title = `${verb}: ${item.name}`;
      ask(table, name, { title, submit: verb, given, subject: item.id, fields, ...quoted });
    });
  openDialog(
    item.name,
    hint(itemDetail(table, item)),
    item.description && h("p", { class: "story" }, item.description),
    buttons(
      item.consumable && button(t("use"), () => use(table, character, item), { class: "primary" }),
      othersThan(table, character).length > 0 && part("equipmentTransfer", t("give")),
      part("equipmentSell", t("sell")),
      part("equipmentDrop", t("drop")),
      table.keeps(character) && part("lootTake", t("takeAway")),
    ),
  );
}

/**
 * @param {Table} table
 * @param {Shown} character
 */
export function inventoryPanel(table, character) {
  const acts = table.controls(character);
  const given = { characterId: character.id };
  const { inventory, naturalWeapons } = character.sheet;

  /** @param {Api.InventoryLine} carried */
  function entry(carried) {
    const { item, quantity, equipped, displaces } = carried;
    const stowed = inventory.filter((each) => displaces.includes(each.item.id)).map((each) => each.item.name);
    const verb = t(equipped ? "stow" : "equip");
    const swap = () => act(table, equipped ? "equipmentStow" : "equipmentEquip", { ...given, item: item.id });
    return line(
      [item.name, quantity > 1 && ` × ${quantity}`, " ", equipped && badge(t("equipped"), "good")],
      [
        itemDetail(table, item),
        acts &&
          stowed.length > 0 &&
          h("span", { class: "aside" }, t("wouldStow", { items: stowed.join(", ") })),
        described(item.description),
      ],
      acts && item.slot && button(verb, swap, { "aria-label": `${verb}: ${item.name}` }),
      acts &&
        button("···", () => handle(table, character, carried), {
          "aria-label": t("moreFor", { what: item.name }),
        }),
    );
  }

  const natural = naturalWeapons.map(({ name, damage }) =>
    line([name, " ", badge(t("naturalWeapon"))], damage),
  );
  const giveGold = () =>
    ask(table, "equipmentTransfer", {
      title: t("giveGold"),
      given,
      fields: { targetId: recipient(table, character), gold: goldField(1) },
    });
  return panel(
    t("equipment"),
    list([...natural, ...inventory.map(entry)], t("carriesNothing")),
    acts &&
      buttons(
        h("a", { class: "button primary", href: table.link("shop", character.id) }, t("shop")),
        othersThan(table, character).length > 0 && button(t("giveGold"), giveGold),
      ),
  );
}
