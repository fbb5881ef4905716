/** A sheet's counters, and the fields that name or change one. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { h } from "../ui/dom.js";
import { choice, number, optionsOf, select, text } from "../ui/fields.js";
import { mapped } from "../ui/groups.js";

/** @import { Table } from "../table.js" */

/** @param {Pick<Api.D12Character, "sheet">} character */
export const countersOf = ({ sheet }) => sheet?.counters ?? [];

/**
 * The counter that pays. It offers the one that last did, or else one with no maximum.
 * @param {Table} table
 * @param {Api.Counter[]} counters
 */
export function purseField(table, counters) {
  const last = counters.find(({ name }) => name === table.seat.counters?.pay);
  const usual = last ?? counters.find(({ maximum }) => maximum === null);
  const purse = select(t("paidFrom"), optionsOf(counters), usual?.name);
  purse.node.addEventListener("sent", () => table.note({ counters: { pay: purse.read() } }));
  return purse;
}

/**
 * The counter that something changes, if not health. It is typed, as those of a hidden sheet are not known.
 * @param {Table} table
 * @param {import("../table.js").AnyCharacter[]} [bearers] Whose it may be.
 */
export function counterField(table, bearers = table.state.characters) {
  const counters = /** @type {Api.D12Character[]} */ (bearers).flatMap(countersOf);
  const typed = text(t("counter"), { optional: true, example: t("theirHealth") });
  const names = new Set(counters.map(({ name }) => name));
  const suggestions = h(
    "datalist",
    { id: `${typed.control.id}-list` },
    [...names].map((name) => new Option(name)),
  );
  typed.control.setAttribute("list", suggestions.id);
  typed.node.append(suggestions);
  return typed;
}

/** An amount and which way it goes, as a phone's number pad has no minus sign. */
export function signedAmount() {
  const way = choice(t("change"), [
    { value: "lose", label: t("lose") },
    { value: "gain", label: t("gain") },
  ]);
  const amount = number(t("amount"), { value: 1, least: 1 });
  const field = mapped(amount, (typed) => (way.read() === "lose" ? -1 : 1) * Math.abs(Number(typed)));
  return { ...field, node: h("div", { class: "fields" }, way.node, amount.node) };
}

/**
 * @param {Table} table
 * @param {Api.D12Character} character
 * @param {string} counter
 */
export const adjustCounter = (table, { id }, counter) =>
  ask(table, "d12CounterAdjust", {
    title: counter,
    submit: t("save"),
    given: { characterId: id, counter },
    fields: { amount: signedAmount() },
  });
