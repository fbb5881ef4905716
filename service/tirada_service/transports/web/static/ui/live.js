/** A part of a screen that follows the campaign. */

import { asFailure } from "../api/transport.js";
import { fill, h } from "./dom.js";

/**
 * Reads again at each change, and draws again only if what it read is different.
 * @template T
 * @param {import("../table.js").Table} table
 * @param {() => T | Promise<T>} read
 * @param {(value: T) => import("./dom.js").Content} draw
 */
export function live(table, read, draw) {
  const node = h("div", { class: "live" });
  let drawn = "";
  let readings = 0;

  async function update() {
    const mine = ++readings;
    try {
      const value = await read();
      const print = JSON.stringify([value]);
      if (mine !== readings || print === drawn) return;
      drawn = print;
      fill(node, draw(value));
    } catch (error) {
      const { message } = asFailure(error);
      if (!drawn) fill(node, h("p", { class: "caution" }, message));
    }
  }

  table.watch(node, update);
  update();
  return { node, update };
}
