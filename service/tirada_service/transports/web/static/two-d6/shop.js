/** The shop: a cart, and what paying for it would do. */

import { figure, t } from "../language.js";
import { tell } from "../screens/actions.js";
import { figures } from "../show/odds.js";
import { h } from "../ui/dom.js";
import { LARGEST, number, showFault, toggle, Unreadable } from "../ui/fields.js";
import { form, objections } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { follow, live } from "../ui/live.js";
import { dotted } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { goodsOf } from "./choices.js";
import { described, itemDetail, priceText } from "./numbers.js";

/** @import { Table } from "../table.js" */

/** On a phone, such a word does not fit beside the stepper. */
const LONG_WORD = /\S{15}/;

/**
 * One item on a shelf, with how many packs of it are in the cart.
 * @param {Table} table
 * @param {Api.Item} item
 */
function ware(table, item) {
  const detail = dotted(
    priceText(item.price),
    item.packSize > 1 && t("packOf", { n: item.packSize }),
    itemDetail(table, item),
    item.hidden && t("keepHidden"),
  );
  const packs = number(item.name, { least: 0, optional: true, hint: detail });
  packs.node.dataset.name = item.id;
  packs.node.querySelector("small")?.append(described(item.description) || "");
  const stow = toggle(t("buyStowed"));
  packs.control.placeholder = "0";
  packs.node.classList.replace("narrow", "ware");
  packs.node.classList.toggle("long", LONG_WORD.test(item.name));
  stow.node.hidden = true;
  packs.node.append(stow.node);
  packs.node.addEventListener("input", () => {
    const wanted = !["", "0"].includes(packs.control.value.trim());
    packs.node.classList.toggle("wanted", wanted);
    stow.node.hidden = !wanted || !item.slot;
  });

  function read() {
    const quantity = (packs.read() ?? 0) * item.packSize;
    if (quantity !== (quantity | 0)) throw new Unreadable(packs.node, t("tooLarge"));
    return { item: item.id, quantity, stow: stow.read() };
  }
  return { item, node: packs.node, read };
}

/**
 * @param {Table} table
 * @param {Api.Item[]} stock
 * @returns {import("../ui/fields.js").Field<Api.PurchaseLineInput[]> & { shownCost: () => number }}
 */
function cart(table, stock) {
  const wares = stock.map((item) => ware(table, item));
  const wanted = () => wares.filter((each) => each.read().quantity);
  const shelves = [...new Set(stock.map(({ category }) => category))].map((category) =>
    h(
      "fieldset",
      { class: "panel shelf" },
      h("legend", {}, t(category)),
      wares.filter(({ item }) => item.category === category).map(({ node }) => node),
    ),
  );
  return {
    node: h("div", {}, shelves),
    read: () => wanted().map((each) => each.read()),
    shownCost: () =>
      wanted().reduce(
        (sum, { item, read }) => sum + ((item.price ?? 0) * read().quantity) / item.packSize,
        0,
      ),
    blame([index], { message }) {
      const culprit = wanted()[Number(index)];
      if (culprit) showFault(culprit.node, message);
      return Boolean(culprit);
    },
  };
}

/**
 * @param {Table} table
 * @param {Api.Sheet} now
 * @param {Api.Sheet} after
 * @param {number} cost
 */
function receipt(table, now, after, cost) {
  /** @param {"gold" | "load" | "movement"} key */
  const change = (key) => (now[key] === after[key] ? "" : `${figure(now[key])} → `) + figure(after[key]);
  return figures(
    [t("cost"), figure(cost)],
    [t("gold"), change("gold")],
    [`${table.labelOf("LOAD")} / ${after.maxLoad}`, change("load")],
    [table.labelOf("MOVEMENT"), change("movement")],
  );
}

/**
 * @param {Table} table
 * @param {string} characterId
 * @param {Api.Item[]} stock
 */
function counter(table, characterId, stock) {
  const buyer = () =>
    /** @type {Api.Sheet} */ (table.state.characters.find(({ id }) => id === characterId)?.sheet);
  const items = cart(table, stock);
  const node = form({
    body: group({ items }),
    submit: t("pay"),
    draft: ["cart", characterId],
    async preview() {
      const now = buyer();
      if (!now) return null;
      if (!items.read().length) return receipt(table, now, now, 0);
      const { quote, userErrors } = await table.client.study("equipmentQuote", {
        characterId,
        items: items.read(),
      });
      return quote
        ? [receipt(table, now, quote.sheet, quote.cost), objections(quote.refusals)]
        : objections(userErrors);
    },
    async send() {
      if (!items.read().length) throw new Unreadable(till, t("emptyCart"));
      // While the feed is down, the shelves may show old prices.
      const maxCost = Math.min(items.shownCost(), LARGEST);
      const report = await table.act("equipmentBuy", { characterId, items: items.read(), maxCost });
      // The form is about to be drawn again.
      if (report.userErrors[0]?.code === "VERSION_CONFLICT") toast(report.userErrors[0].message, "bad");
      return report;
    },
    done(report) {
      tell(report);
      location.hash = table.link("sheet", characterId);
    },
  });
  const till = /** @type {HTMLElement} */ (node.querySelector(".submit"));
  till.classList.add("till");
  const requote = () => node.dispatchEvent(new Event("stale"));
  follow(table, node, () => [buyer(), table.state.campaign], requote);
  return node;
}

/**
 * The shelves are drawn again when a price changes, and the cart's draft fills them in.
 * @param {Table} table
 * @param {string} id
 */
export function shop(table, id) {
  const read = () => ({
    name: table.state.characters.find((each) => each.id === id && table.controls(each))?.name,
    stock: goodsOf(table),
  });
  return live(table, read, ({ name, stock }) =>
    name
      ? [
          h(
            "div",
            { class: "name" },
            h("h2", {}, t("shop")),
            h("a", { href: table.link("sheet", id) }, name),
          ),
          counter(table, id, stock),
        ]
      : h("p", { class: "empty" }, t("noSuchCharacter")),
  ).node;
}
