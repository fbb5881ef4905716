/** The attacks of a character, as the server lists them. */

import { t } from "../language.js";

/** @typedef {Pick<Api.AttackChoice, "stat" | "item"> & { kind: Exclude<Api.AttackKind, "BEST">, barred?: string }} Way */

/**
 * A staff's magic comes before its blow. A bow with no arrows comes last, with the reason.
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
  const items = [...new Set(attacks.map((way) => way.item.id))];
  /** @param {Way} way */
  const place = (way) => items.indexOf(way.item.id) - (way.kind === "STAFF" ? 0.5 : 0);
  return [.../** @type {Way[]} */ ([...attacks]).sort((one, other) => place(one) - place(other)), ...spent];
}
