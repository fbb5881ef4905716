/** What follows a change that went through after a reload, when the form that sent it is no longer there. */

import { NO_SEAT, resume } from "../api/outbox.js";
import { followJob, followMaking } from "../gm/jobs.js";
import { showSecret } from "../gm/webhooks.js";
import { t } from "../language.js";
import { showInvitation } from "../people/invitations.js";
import { sitDown } from "../people/invited.js";
import { showLink } from "../people/links.js";
import { giveUpSeat } from "../people/own-seat.js";
import { takeSeat } from "./home.js";

/**
 * @import { Table } from "../table.js"
 * @typedef {Api.TokenCreatePayload & Api.WebhookCreatePayload & Api.JobPayload & Api.InvitationCreatePayload & Api.InvitationAcceptPayload & { id: string, character: { id: string } }} Answer
 */

/** @type {(table: Table, answer: Answer) => void} */
const followBatch = (table, { job }) => followMaking(table, { id: String(job?.id), title: "makeBatch" });

/** @type {typeof followBatch} */
function openSheet(table, { character }) {
  if (/\/(sheet|new)$/.test(location.hash)) location.replace(table.link("sheet", character.id));
}

/** @type {Record<string, typeof followBatch | undefined>} Where there is more to do than to say so. */
const SEQUELS = {
  tokenCreate: (table, { token }) => showLink(table, `join=${token}`, t("link"), t("invitationWhy")),
  memberLeave: (table) => giveUpSeat(table.seat),
  characterCreate: openSheet,
  d12CharacterCreate: openSheet,
  invitationCreate: showInvitation,
  webhookCreate: (_, created) => showSecret(created),
  sheetsStart: (table, { job }) => followJob(table, String(job?.id), t("sheetsPdf")),
  characterBatchStart: followBatch,
  d12CharacterBatchStart: followBatch,
  rosterUpload: (table, { id }) => followMaking(table, { id, title: "importRoster" }),
};

/** @param {Table} table */
export const resumeAt = (table) =>
  resume(table.seat.token, table.seat.id, ({ name }, answer) => {
    SEQUELS[name]?.(table, /** @type {Answer} */ (answer));
    table.refresh();
  });

/** @param {import("../memory.js").Seat} seat One whose link no longer works, perhaps because it has left. */
export const resumeLeaving = (seat) => resume(seat.token, seat.id, () => giveUpSeat(seat));

/** With no seat, every change ends in one. */
export const resumeWithNoSeat = () =>
  resume(null, NO_SEAT, ({ input }, answer) => {
    const seated = /** @type {Answer} */ (answer);
    return "code" in input ? sitDown(String(input.code), seated) : takeSeat(seated);
  });
