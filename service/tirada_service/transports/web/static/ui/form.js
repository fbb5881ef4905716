/** A form that previews as it is filled in, is sent once, and keeps what was typed until it is accepted. */

import { holdUp, intend, outbox, retryNow } from "../api/outbox.js";
import { asFailure } from "../api/transport.js";
import { t } from "../language.js";
import { fill, h } from "./dom.js";
import { isSending, keepDraft, keyOfDraft } from "./drafts.js";
import { clearFaults, showFault, Unreadable } from "./fields.js";
import { shieldFromSecondTap } from "./taps.js";
import { toast, toastFailure } from "./toast.js";

/**
 * @import { Content } from "./dom.js"
 * @import { Field } from "./fields.js"
 * @typedef {Record<string, unknown>} Values
 * @typedef {{ userErrors: Pick<Api.UserError, "field" | "message">[] }} Answer
 * @typedef {(values: Values) => Promise<Content>} Preview
 */

const TYPING_PAUSE_MS = 120;

/**
 * Why a preview has nothing to show.
 * @param {{ message: string }[]} faults
 */
export const objections = (faults) => faults.map(({ message }) => h("p", { class: "objection" }, message));

/**
 * @param {Field<Values>} body
 * @param {Preview} preview
 */
function previewer(body, preview) {
  const node = h("div", { class: "preview", "aria-live": "polite" });
  let edits = 0;

  async function draw() {
    try {
      return await preview(body.read());
    } catch (error) {
      // A form that is still being filled in is not at fault until it is sent.
      if (error instanceof Unreadable) return h("p", { class: "hint prompt" }, error.message);
      return objections([asFailure(error)]);
    }
  }

  function update() {
    const mine = ++edits;
    setTimeout(async () => {
      const content = mine === edits && (await draw());
      if (mine === edits) fill(node, content);
    }, TYPING_PAUSE_MS);
  }

  update();
  return { node, update };
}

/**
 * @template {Answer} A
 * @param {object} parts
 * @param {Field<Values>} parts.body
 * @param {string} parts.submit The button's label.
 * @param {(values: Values) => Promise<A>} parts.send
 * @param {(answer: A) => void} parts.done Called unless it was refused.
 * @param {Preview} [parts.preview]
 * @param {boolean} [parts.grave] Whether it is hard to take back.
 * @param {unknown} parts.draft What tells its draft from others, as JSON.
 * @param {unknown} [parts.origin] What an editor began from, to keep with the draft.
 */
export function form({ body, submit, send, done, preview, grave, draft, origin }) {
  const previewed = preview && previewer(body, preview);
  const general = h("div", { class: "general" });
  const submitter = h("button", { class: grave ? "primary grave" : "primary" }, submit);
  const footer = h("div", { class: "submit" }, previewed?.node, submitter);
  const node = h("form", { novalidate: true }, body.node, general, footer);
  const draftKey = keyOfDraft(draft);
  // By then its maker has put it on the page, and listens to it.
  queueMicrotask(() => keepDraft(node, draftKey, origin));

  async function attempt() {
    try {
      const answer = await send(body.read());
      if (!answer.userErrors.length) {
        for (const each of [node, ...node.querySelectorAll("[data-name]")])
          each.dispatchEvent(new Event("sent"));
        return done(answer);
      }
      for (const fault of answer.userErrors) {
        if (!body.blame(fault.field ?? [], fault)) showFault(general, fault.message);
      }
    } catch (error) {
      if (error instanceof Unreadable) showFault(error.node, error.message);
      else if (asFailure(error).code !== "SAVED") showFault(general, asFailure(error).message);
      else {
        node.closest("dialog")?.close();
        toastFailure(error);
      }
    }
    const fault = node.querySelector(".fault");
    if (fault && !node.isConnected) toast(t("refusedMeanwhile", { why: String(fault.textContent) }), "bad");
    fault?.scrollIntoView({ block: "center" });
  }

  /** What is waiting to arrive can no longer be changed. */
  function freeze() {
    body.node.inert = isSending(node) && Boolean(holdUp());
  }

  node.addEventListener("input", () => {
    clearFaults(node);
    previewed?.update();
  });
  node.addEventListener("stale", () => node.offsetParent && previewed?.update());
  node.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending(node)) return void retryNow();
    intend(draftKey);
    if (event.submitter) shieldFromSecondTap();
    submitter.setAttribute("aria-busy", "true");
    clearFaults(node);
    outbox.addEventListener("change", freeze);
    await attempt().finally(() => submitter.removeAttribute("aria-busy"));
    outbox.removeEventListener("change", freeze);
    freeze();
    /** @type {HTMLElement | null} */ (node.querySelector("[aria-invalid]"))?.focus({ preventScroll: true });
  });
  return node;
}
