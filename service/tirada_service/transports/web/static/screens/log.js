/** The campaign's history, newest first. */

import { placeDamage } from "../d12/rolls.js";
import { moment, t } from "../language.js";
import { throws } from "../show/result.js";
import { h } from "../ui/dom.js";
import { text, toggle } from "../ui/fields.js";
import { badge, button, buttons, hint } from "../ui/parts.js";
import { act, ask } from "./actions.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Api.Event} event
 */
function actionsOn(table, event) {
  const { id: eventId, result } = event;
  const link =
    event.permalink &&
    h("a", { href: event.permalink, target: "_blank", "aria-label": t("rollLinkName") }, t("rollLink"));
  if (event.undone) return buttons(link);
  const pending = !event.applied && !event.discarded && (table.isGm || event.memberId === table.seat.id);
  const undo = () => ask(table, "eventUndo", { title: t("undo"), about: event.summary, given: { eventId } });
  return buttons(
    pending && result.heldForId && button(t("applyWounds"), () => act(table, "woundsApply", { eventId })),
    pending && result.heldForId && button(t("discardWounds"), () => act(table, "woundsDiscard", { eventId })),
    pending &&
      result.d12Magic &&
      !result.counterChanges?.length &&
      (table.isGm || result.d12Magic.outcome !== "MISHAP") &&
      button(t("dealDamage"), () => placeDamage(table, event)),
    table.isGm &&
      (event.changes.length > 0 || result.encounter || event.kind === "woundsDiscard") &&
      event.kind !== "eventUndo" &&
      button(t("undo"), undo, { class: "quiet" }),
    link,
  );
}

/**
 * @param {Table} table
 * @param {Api.Event} event
 */
const entry = (table, event) =>
  h(
    "li",
    { class: event.undone && "undone" },
    h(
      "div",
      { class: "byline" },
      h("b", {}, event.actor),
      h("time", { datetime: event.at }, moment(event.at)),
      event.secret && badge(t("secret")),
      event.undone && badge(t("undone")),
      actionsOn(table, event),
    ),
    throws(event.result),
    event.result.note ? h("p", { class: "note" }, event.result.note) : h("p", {}, event.summary),
  );

/** @param {Table} table */
const writeNote = (table) =>
  ask(table, "noteAdd", {
    title: t("writeNote"),
    submit: t("noteDown"),
    fields: { text: text(t("note"), { kind: "prose" }), secret: toggle(t("noteSecret")) },
  });

/** @param {Table} table */
export function log(table) {
  /** @type {Map<Api.Event, HTMLElement>} Each is drawn once, so that a new one disturbs no focus or selection. */
  const drawn = new Map();
  const entries = h("ol");
  const empty = hint(t("emptyLog"));
  const earlier = button(t("earlier"), () => table.readEarlier());
  const node = h(
    "section",
    { class: "log", "aria-label": t("log"), tabindex: 0 },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, t("log")),
      table.plays && button(t("writeNote"), () => writeNote(table)),
    ),
    entries,
    empty,
    earlier,
  );

  function update() {
    const current = new Set(table.events);
    for (const [event, item] of drawn) {
      if (current.has(event)) continue;
      item.remove();
      drawn.delete(event);
    }
    /** @type {HTMLElement | null} */
    let older = null;
    for (const event of table.events) {
      /** @type {HTMLElement} */
      const item = drawn.get(event) ?? entries.insertBefore(entry(table, event), older);
      drawn.set(event, item);
      older = item;
    }
    empty.hidden = table.events.length > 0;
    earlier.hidden = !table.earlier.hasPreviousPage;
  }

  table.watch(node, update);
  update();
  return node;
}
