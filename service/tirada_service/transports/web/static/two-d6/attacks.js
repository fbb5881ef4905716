/** The attacks of a character, in the order that a player would reach for them. */

import { t } from "../language.js";

/** @typedef {Pick<Api.AttackChoice, "kind" | "stat" | "item"> & { barred?: string }} Way */

/**
 * What is in hand first, and fists last. A bow with no arrows stays, with the reason.
 * @param {import("../table.js").Table} table
 * @param {import("./sheet.js").Shown} character
 * @returns {Way[]}
 */
export function attacksOf(table, { attacks, sheet: { inventory } }) {
  if (!attacks?.length) return [];
  /** @type {Way[]} */
  const spent = inventory
    .filter(({ item }) => item.ammunition && !attacks.some((way) => way.item.id === item.id))
    .map(({ item }) => {
      const what = table.state.catalog.find(({ id }) => id === item.ammunition)?.name ?? "";
      return { kind: "SHOT", stat: "SHOOTING", item, barred: t("outOf", { what }) };
    });
  /** @param {Way} way */
  function rank({ kind, item }) {
    const line = inventory.find((each) => each.item.id === item.id);
    if (!line) return 3;
    return line.equipped ? Number(kind !== "STAFF") : 2;
  }
  return [...attacks, ...spent].sort((a, b) => rank(a) - rank(b));
}
