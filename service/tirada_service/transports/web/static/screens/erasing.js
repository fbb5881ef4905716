/** What a GM can take out of a campaign for good. Each asks first. */

import { t } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, buttons } from "../ui/parts.js";
import { ask } from "./actions.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} memberId
 * @param {string} name
 */
export const eraseMember = (table, memberId, name) =>
  ask(table, "memberErase", {
    title: t("eraseSomeone", { name }),
    about: t("eraseMemberWhy", { name }),
    submit: t("eraseForGood"),
    given: { memberId },
    grave: true,
  });

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export const deleteCharacter = (table, { id }) =>
  ask(table, "characterDelete", {
    title: t("deleteCharacter"),
    about: t("deleteCharacterWhy"),
    submit: t("eraseForGood"),
    given: { characterId: id },
    grave: true,
    after: () => location.replace(table.link("party")),
  });

/** @param {Api.Event} event One that was redacted for naming someone erased keeps what others typed in it. */
export const hasWords = ({ redacted, reason, result }) => !redacted || Boolean(reason || result.note);

/**
 * From an entry of the log, which is also the way to someone who has already left the table.
 * @param {Table} table
 * @param {Api.Event} event
 */
export function erasingFrom(table, event) {
  const { id: eventId, summary, memberId, actor } = event;
  const redact = () =>
    ask(table, "eventRedact", {
      title: t("redact"),
      about: t("redactWhy"),
      submit: t("eraseForGood"),
      given: { eventId },
      grave: true,
    });
  openDialog(
    t("eraseFromLog"),
    h("p", { class: "story" }, summary),
    buttons(
      hasWords(event) && button(t("redact"), redact),
      memberId !== table.seat.id &&
        button(t("eraseSomeone", { name: actor }), () => eraseMember(table, memberId, actor)),
    ),
  );
}
