/** Webhooks, for the GM: the addresses to which the server posts what happens at the table. */

import { moment, t } from "../language.js";
import { copyButton } from "../people/links.js";
import { confirm } from "../screens/confirming.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { choice, text } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { polled } from "../ui/live.js";
import { badge, button, buttons, dotted, hint, line, list, panel } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

/** @import { Table } from "../table.js" */

/** A little longer than the server waits for a receiver. */
const TEST_MS = 20_000;
const POLL_MS = 700;
const FORMATS = /** @type {const} */ (["DISCORD", "EVENT"]);
const ERRORS = /** @type {const} */ ([
  "TIMEOUT",
  "UNKNOWN_HOST",
  "CONNECTION_FAILED",
  "ADDRESS_NOT_ALLOWED",
  "INTERNAL",
]);
const MEANINGS = /** @type {const} */ ([
  [/passed over$/, "webhookPassedOver"],
  [/code 220001$/, "webhookForum"],
  [/^HTTP 40[13]/, "webhookRefuses"],
  [/^HTTP 4(04|10)/, "webhookGone"],
  [/^HTTP 429/, "webhookBusy"],
]);

/** @param {Table} table */
const readWebhooks = async (table) => (await table.client.read("webhooks")).campaign.webhooks;

/**
 * Its host, and no more than tells it from another there: the rest may be a secret, and others may see this screen.
 * @param {Api.Webhook} webhook
 * @param {Api.Webhook[]} all
 */
function nameOf(webhook, all) {
  const { host } = new URL(webhook.url);
  const alike = all.filter(({ url }) => new URL(url).host === host);
  return alike.length > 1 ? `${alike.indexOf(webhook) + 1}. ${host}/…${webhook.url.slice(-4)}` : host;
}

/** @param {string} error A kind, or a status which a colon and more may follow. */
function inWords(error) {
  const known = ERRORS.find((each) => each === error);
  if (known) return t(`webhook_${known}`);
  const meaning = MEANINGS.find(([pattern]) => pattern.test(error));
  return t(meaning?.[1] ?? "webhookAnswered", { status: error.split(":")[0] });
}

/** @param {Api.Webhook} webhook */
function troubleOf({ lastError, lastErrorAt, failingSince }) {
  if (!lastError) return null;
  const error = inWords(lastError);
  if (failingSince) return t("webhookFailing", { error, when: moment(failingSince) });
  return t("webhookLastError", { error }) + (lastErrorAt ? ` (${moment(lastErrorAt)})` : "");
}

/** @param {Api.Webhook} webhook */
const stateOf = (webhook) =>
  dotted(
    t(`webhook_${webhook.format}`),
    webhook.kinds && t("webhookSomeEvents"),
    webhook.lastDeliveredAt
      ? t("webhookDelivered", { when: moment(webhook.lastDeliveredAt) })
      : t("webhookNothingYet"),
    troubleOf(webhook),
  );

/**
 * @param {Table} table
 * @param {string} id
 */
const readWebhook = async (table, id) => (await readWebhooks(table)).find((each) => each.id === id);

/**
 * Writes a note in the log, which every webhook is sent, and waits to see what becomes of it.
 * @param {Table} table
 * @param {string} id
 * @param {() => boolean} wanted
 */
async function test(table, id, wanted) {
  const before = await readWebhook(table, id);
  const { userErrors } = await table.act("noteAdd", { text: t("webhookTestNote") });
  if (userErrors.length) return userErrors[0].message;
  // Its next try may be minutes away, and turning it on brings that forward.
  if (before?.failingSince) await table.client.mutate("webhookEdit", { webhookId: id, active: true });
  let now = before;
  for (const end = Date.now() + TEST_MS; now && wanted() && Date.now() < end; ) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    now = await readWebhook(table, id);
    if (now && now.lastDeliveredAt !== before?.lastDeliveredAt) return t("webhookArrived");
    if (now?.lastErrorAt !== before?.lastErrorAt) break;
  }
  return now?.lastError ? t("webhookFailed", { error: inWords(now.lastError) }) : t("webhookSilent");
}

/**
 * @param {Table} table
 * @param {Api.Webhook} webhook
 * @param {string} name
 * @param {() => void} changed
 */
function manage(table, webhook, name, changed) {
  const { id: webhookId, active, kinds } = webhook;
  const state = h("p", {}, stateOf(webhook));
  const verdict = h("p", { role: "status" });

  async function turn() {
    const [refusal] = (await table.client.mutate("webhookEdit", { webhookId, active: !active })).userErrors;
    if (refusal) toast(refusal.message, "bad");
    else dialog.close();
    changed();
  }

  async function tryOut() {
    fill(verdict, t("webhookWaiting"));
    fill(verdict, await test(table, webhookId, () => dialog.open).finally(() => fill(verdict)));
    fill(state, stateOf((await readWebhook(table, webhookId)) ?? webhook));
    changed();
  }

  const remove = () =>
    confirm(name, {
      about: t("webhookRemoveWhy"),
      submit: t("webhookRemove"),
      send: () => table.client.mutate("webhookDelete", { webhookId }),
      done: changed,
    });

  const testable = active && (kinds?.includes("noteAdd") ?? true);
  const dialog = openDialog(
    name,
    state,
    testable && hint(t("webhookTestWhy")),
    buttons(
      testable && button(t("webhookTest"), tryOut, { class: "primary" }),
      button(t(active ? "webhookTurnOff" : "webhookTurnOn"), turn),
      button(t("webhookRemove"), remove),
    ),
    verdict,
  );
}

/** @param {Api.WebhookCreatePayload} created Discord checks no signature, so its secret is of no use to anyone. */
export function showSecret({ secret, webhook }) {
  if (webhook?.format !== "EVENT") return;
  const shown = text(t("webhookSecret"), { value: secret });
  shown.control.readOnly = true;
  openDialog(t("webhookNew"), hint(t("webhookSecretWhy")), shown.node, copyButton(shown.control));
}

/**
 * @param {Table} table
 * @param {() => void} changed
 */
function create(table, changed) {
  const format = choice(
    t("webhookFor"),
    FORMATS.map((value) => ({ value, label: t(`webhook_${value}`) })),
  );
  const url = text(t("webhookAddress"), { example: "https://", hint: t("webhookAddressHint") });
  url.control.inputMode = "url";
  const node = form({
    body: group({ format, url }),
    submit: t("create"),
    send: (input) => table.client.mutate("webhookCreate", input),
    draft: "webhookCreate",
    done(created) {
      dialog.close();
      showSecret(created);
      changed();
    },
  });
  const dialog = openDialog(t("webhookNew"), node);
}

/** @param {Table} table */
export function webhooksPanel(table) {
  /** @type {() => void} */
  const changed = () => webhooks.update();
  /** @type {(webhook: Api.Webhook, place: number, all: Api.Webhook[]) => HTMLElement} */
  function entry(webhook, _, all) {
    const name = nameOf(webhook, all);
    const mark = webhook.active ? webhook.failingSince && t("webhookFails") : t("webhookOff");
    return line(
      [name, " ", mark && badge(mark, "bad")],
      stateOf(webhook),
      button("···", () => manage(table, webhook, name, changed), {
        "aria-label": t("moreFor", { what: name }),
      }),
    );
  }
  const webhooks = polled(
    table,
    () => readWebhooks(table),
    (all) => list(all.map(entry)),
  );
  return panel(
    t("webhooks"),
    hint(t("webhooksWhy")),
    webhooks.node,
    buttons(button(t("webhookNew"), () => create(table, changed))),
  );
}
