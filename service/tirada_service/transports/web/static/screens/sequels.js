/** What follows a change that went through after a reload, when the form that sent it is no longer there. */

import { NO_SEAT, resume } from "../api/outbox.js";
import { t } from "../language.js";
import { takeSeat } from "./home.js";
import { showLink } from "./invitations.js";
import { followJob, followMaking } from "./jobs.js";
import { showSecret } from "./webhooks.js";

/**
 * @import { Table } from "../table.js"
 * @typedef {Api.TokenCreatePayload & Api.WebhookCreatePayload & Api.JobPayload & { id: string }} Answer
 */

/** @type {(table: Table, answer: Answer) => void} */
const followBatch = (table, { job }) => followMaking(table, { id: String(job?.id), title: "makeBatch" });

/** @type {Record<string, typeof followBatch | undefined>} The answers that hold what no event does. */
const SEQUELS = {
  tokenCreate: (table, { token }) => showLink(table, String(token), t("link"), t("invitationWhy")),
  webhookCreate: (_, created) => showSecret(created),
  sheetsStart: (table, { job }) => followJob(table, String(job?.id), t("sheetsPdf")),
  characterBatchStart: followBatch,
  d12CharacterBatchStart: followBatch,
  rosterUpload: (table, { id }) => followMaking(table, { id, title: "importRoster" }),
};

/** @param {Table} table */
export const resumeAt = (table) =>
  resume(table.seat.token, table.seat.id, (name, answer) => {
    SEQUELS[name]?.(table, /** @type {Answer} */ (answer));
    table.refresh();
  });

/** With no seat, every change ends in one. */
export const resumeWithNoSeat = () =>
  resume(null, NO_SEAT, (_, answer) => takeSeat(/** @type {Answer} */ (answer)));
