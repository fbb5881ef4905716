/** A sheet's counters: the order that its owner gave them, and which was last used for what. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { h } from "../ui/dom.js";
import { choice, number, text } from "../ui/fields.js";
import { mapped } from "../ui/groups.js";

/**
 * @import { Table } from "../table.js"
 * @import { Field } from "../ui/fields.js"
 * @typedef {"wound" | "heal" | "pay"} Purpose
 */

/** The API lists counters by name, so their order is kept in the character's metadata, a name to a line. */
const ORDER_KEY = "tirada.counters";

/**
 * In the owner's order. Of any that it does not name, those with a maximum come first: Vida before Monedas.
 * @param {Pick<Api.D12Character, "sheet" | "metadata">} character
 */
export function countersOf({ sheet, metadata }) {
  const order = metadata.find(({ key }) => key === ORDER_KEY)?.value.split("\n") ?? [];
  /** @param {Api.Counter} counter */
  const place = ({ name, maximum }) =>
    order.includes(name) ? order.indexOf(name) : order.length + Number(maximum === null);
  return [...(sheet?.counters ?? [])].sort((a, b) => place(a) - place(b));
}

/**
 * An input that gives counters, with the metadata that keeps them in that order.
 * @param {Record<string, unknown>} input
 */
export function withCounterOrder(input) {
  const counters = /** @type {Api.Counter[] | undefined} */ (input.counters);
  if (!counters) return input;
  const names = counters.map(({ name }) => name.normalize().trim().replace(/\s+/g, " "));
  return { ...input, metadata: [{ key: ORDER_KEY, value: names.join("\n") || null }] };
}

/**
 * The one last used for a purpose. Before any was, a purse has no maximum, and health is the first.
 * @param {Table} table
 * @param {Purpose} purpose
 * @param {Api.Counter[]} counters Those that are known to be there, in order.
 * @returns {string | undefined}
 */
export function usualCounter(table, purpose, counters) {
  const used = table.seat.counters ?? {};
  const last = used[purpose] ?? (purpose === "heal" ? used.wound : undefined);
  if (last && (!counters.length || counters.some(({ name }) => name === last))) return last;
  return (counters.find(({ maximum }) => purpose === "pay" && maximum === null) ?? counters[0])?.name;
}

/**
 * Remembers the counter that a field names, once its form has been accepted.
 * @template {Field<string | null | undefined>} F
 * @param {Table} table
 * @param {Purpose} purpose
 * @param {F} field
 */
export function rememberingCounter(table, purpose, field) {
  field.node.addEventListener("sent", () => {
    const name = !field.node.hidden && field.read()?.trim();
    if (name) table.note({ counters: { ...table.seat.counters, [purpose]: name } });
  });
  return field;
}

/**
 * The counter that something changes. It is typed, with suggestions, as those of a hidden sheet are not known.
 * @param {Table} table
 * @param {Purpose} purpose
 * @param {import("../table.js").AnyCharacter[]} [bearers] Whose it may be.
 */
export function counterField(table, purpose, bearers = table.state.characters) {
  const counters = /** @type {Api.D12Character[]} */ (bearers).flatMap(countersOf);
  const typed = text(t("counter"), { value: usualCounter(table, purpose, counters) });
  const names = new Set(counters.map(({ name }) => name));
  const suggestions = h(
    "datalist",
    { id: `${typed.control.id}-list` },
    [...names].map((name) => new Option(name)),
  );
  typed.control.setAttribute("list", suggestions.id);
  typed.node.append(suggestions);
  return rememberingCounter(table, purpose, typed);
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
