/** The campaign's history, newest first. */

import { placeDamage } from "../d12/rolls.js";
import { moment, t } from "../language.js";
import { throws } from "../show/result.js";
import { h } from "../ui/dom.js";
import { text, toggle } from "../ui/fields.js";
import { keepingFocus } from "../ui/keyed.js";
import { badge, button, buttons, icon, searchBox } from "../ui/parts.js";
import { toastFailure } from "../ui/toast.js";
import { act, ask } from "./actions.js";
import { erasingFrom, hasWords } from "./erasing.js";

/** @import { Table } from "../table.js" */

const TYPING_PAUSE_MS = 300;

/** @param {Api.Event} event */
const isErasure = ({ result }) => Boolean(result.reread ?? result.rereadAll);

/**
 * Whether undoing it is worth offering. The server has the last word.
 * @param {Table} table
 * @param {Api.Event} event
 */
function mayUndo(table, event) {
  const { kind, changes, result, characterIds, memberId, dice } = event;
  if (event.undone || kind === "eventUndo" || isErasure(event)) return false;
  if (table.isGm) return changes.length > 0 || Boolean(result.encounter) || kind === "woundsDiscard";
  const touched = [...characterIds, ...changes.map(({ characterId }) => characterId)];
  const isOwn = (/** @type {string | null} */ id) => table.character(id ?? "")?.mine;
  const byHand = memberId === table.seat.id && !dice.length && !result.encounter;
  return table.keepsSheets && byHand && changes.length > 0 && touched.every(isOwn);
}

/**
 * @param {Table} table
 * @param {Api.Event} event
 */
function actionsOn(table, event) {
  const { id: eventId, result } = event;
  const settled = event.undone || event.applied || event.discarded;
  const pending = !settled && (table.isGm || event.memberId === table.seat.id);
  const undo = () => ask(table, "eventUndo", { title: t("undo"), about: event.summary, given: { eventId } });
  const erasable = table.isGm && !isErasure(event) && (hasWords(event) || event.memberId !== table.seat.id);
  return buttons(
    pending && result.heldForId && button(t("applyWounds"), () => act(table, "woundsApply", { eventId })),
    pending && result.heldForId && button(t("discardWounds"), () => act(table, "woundsDiscard", { eventId })),
    pending &&
      result.d12Magic &&
      !result.counterChanges?.length &&
      (table.isGm || result.d12Magic.outcome !== "MISHAP") &&
      button(t("dealDamage"), () => placeDamage(table, event)),
    mayUndo(table, event) && button(t("undo"), undo, { class: "quiet" }),
    event.permalink &&
      h("a", { href: event.permalink, target: "_blank", "aria-label": t("rollLinkName") }, t("rollLink")),
    erasable &&
      button(icon("eraser"), () => erasingFrom(table, event), {
        class: "quiet",
        "aria-label": t("eraseFromLog"),
      }),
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
      event.redacted && badge(t("redacted")),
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
function logSearch(table) {
  const box = searchBox(t("searchTheLog"));
  let pause = 0;
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => table.searchLog(box.value.trim()).catch(toastFailure), TYPING_PAUSE_MS);
  });
  return box;
}

/** @param {import("../state/history.js").History} shown */
function whyEmpty({ search, cursor, earlier }) {
  if (!search) return t("emptyLog");
  if (!cursor) return t("searching");
  return t(earlier.hasPreviousPage ? "noneFoundYet" : "noneInTheLog");
}

/** @param {Table} table */
export function log(table) {
  /** @type {Map<Api.Event, HTMLElement>} Each is drawn once, so that a new one disturbs no focus or selection. */
  const drawn = new Map();
  const entries = h("ol");
  const empty = h("p", { class: "hint", role: "status" });
  let keeps = table.keepsSheets;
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
    logSearch(table),
    entries,
    empty,
    earlier,
  );

  function update() {
    const { events } = table.log;
    const current = new Set(keeps === table.keepsSheets ? events : []);
    keeps = table.keepsSheets;
    for (const [event, item] of drawn) {
      if (current.has(event)) continue;
      item.remove();
      drawn.delete(event);
    }
    /** @type {HTMLElement | null} */
    let older = null;
    for (const event of events) {
      /** @type {HTMLElement} */
      const item = drawn.get(event) ?? entries.insertBefore(entry(table, event), older);
      drawn.set(event, item);
      older = item;
    }
    empty.hidden = events.length > 0;
    empty.textContent = empty.hidden ? "" : whyEmpty(table.log);
    earlier.hidden = !table.log.earlier.hasPreviousPage || !table.log.cursor;
  }

  table.watch(node, () => keepingFocus(node, node, update));
  update();
  return node;
}
