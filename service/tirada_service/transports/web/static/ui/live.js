/** A part of a screen that follows the campaign. */

import { asFailure } from "../api/transport.js";
import { fill, h } from "./dom.js";

/** @import { Table } from "../table.js" */

const POLL_MS = 8000;

/**
 * Reads again at each change of the campaign, for as long as the node is on the page.
 * @template T
 * @param {Table} table
 * @param {Node} node
 * @param {() => T | Promise<T>} read
 * @param {(value: T) => void} changed Called only if what it read is different.
 * @param {(message: string) => void} [failed] Called if nothing has been read yet.
 * @returns {() => Promise<void>} Reads now.
 */
export function follow(table, node, read, changed, failed) {
  let last = "";
  let readings = 0;

  async function update() {
    const mine = ++readings;
    try {
      const value = await read();
      const print = JSON.stringify([value]);
      if (mine !== readings || print === last) return;
      last = print;
      changed(value);
    } catch (error) {
      const { message } = asFailure(error);
      if (!last) failed?.(message);
    }
  }

  table.watch(node, update);
  return update;
}

/**
 * Draws what it reads, now and whenever that changes.
 * @template T
 * @param {Table} table
 * @param {() => T | Promise<T>} read
 * @param {(value: T) => import("./dom.js").Content} draw
 */
export function live(table, read, draw) {
  const node = h("div", { class: "live" });
  const update = follow(
    table,
    node,
    read,
    (value) => fill(node, draw(value)),
    (message) => fill(node, h("p", { class: "caution" }, message)),
  );
  update();
  return { node, update };
}

/**
 * For what no event tells of. It is read again now and then, with the whole campaign, and at `update`.
 * @template T
 * @param {Table} table
 * @param {() => Promise<T>} read
 * @param {(value: T) => import("./dom.js").Content} draw
 */
export function polled(table, read, draw) {
  const { node, update } = live(table, () => table.remember(read, read), draw);
  function readAgain() {
    table.forget(read);
    return update();
  }
  const timer = setInterval(() => {
    if (!node.isConnected) clearInterval(timer);
    else if (!document.hidden) readAgain();
  }, POLL_MS);
  return { node, update: readAgain };
}
