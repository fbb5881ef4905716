/**
 * Every change leaves through here, and happens once.
 *
 * A call is kept with its idempotency key from before it is sent until its outcome is known. Meanwhile it is sent
 * again unasked, after a reload too. It takes its form's draft with it, and gives that back if it is refused, so
 * no draft outlives its key.
 */

import { t } from "../language.js";
import { recallForTab, rememberForTab, seatOf } from "../memory.js";
import { toast, toastFailure } from "../ui/toast.js";
import { KEYLESS, mutationDocument, QUERIES } from "./documents.js";
import { upload } from "./files.js";
import { forgetCall, keepCall, keptCalls } from "./kept-calls.js";
import { same } from "./merge.js";
import { asFailure, Failure, post } from "./transport.js";

/**
 * @typedef {object} Change
 * @property {string} owner A seat's id, or `NO_SEAT`.
 * @property {string} name Of a mutation, or of an upload.
 * @property {object} input
 * @property {File} [file]
 *
 * @typedef {object} Sending
 * @property {string} key
 * @property {number} at
 * @property {{ key: string, content: unknown }} [draft]
 * @property {boolean} [aside] It is not sent again unasked, but asking for the same again uses its key.
 *
 * @typedef {Change & Sending} Call
 * @typedef {{ userErrors: Api.UserError[], summary?: string | null }} Answer
 * @typedef {{ call: Call, late: boolean, failure?: Failure, stopped?: boolean }} Pursuit
 */

export const NO_SEAT = "none";
const PAUSES_MS = [300, 1200, 2500];
/** The server knows a key for 24 hours. */
const KEY_LIFE_MS = 23 * 3_600_000;

/** Says "change" when a call has failed or ended, and "refused", with its draft's key, when that is back. */
export const outbox = new EventTarget();
/** @type {Set<Pursuit>} */
const pursuits = new Set();
/** @type {Map<string, Call>} */
const setAside = new Map();
/** @type {string | null} */
let draftInUse = null;

/** @param {string | null} draftKey That of the form from which the next call comes, if it comes from one. */
export function intend(draftKey) {
  draftInUse = draftKey;
}

/** Why a call has had no answer, if one is waiting. */
export const holdUp = () => [...pursuits].find(({ failure }) => failure)?.failure;

export const retryNow = () => outbox.dispatchEvent(new Event("retry"));
addEventListener("online", retryNow);

export function stopRetrying() {
  for (const pursuit of pursuits) pursuit.stopped = pursuit.late;
  retryNow();
}

/**
 * `crypto.randomUUID` is missing on plain HTTP, which is how a local network reaches the page.
 * @param {string} owner With no token, the server wants to hear that the key is secret.
 */
function newKey(owner) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const random = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return owner === NO_SEAT ? `secret:${random}` : random;
}

/** @param {Change} change */
const printOf = ({ owner, name, input, file }) => [owner, name, input, file?.name, file?.size];

/** @param {Call} call */
const isTooOld = ({ at }) => Date.now() - at > KEY_LIFE_MS;

/**
 * @param {string | null} token
 * @param {Call} call
 * @returns {Promise<Answer>}
 */
async function attempt(token, call) {
  const { key, name, input, file, owner } = call;
  if (isTooOld(call)) {
    const made = owner !== NO_SEAT && (await post(token, QUERIES.madeWith, { key })).campaign.events.nodes[0];
    throw made ? Failure.saved(made.summary) : new Failure("TOO_OLD", t("tooOldToSend"));
  }
  if (file) return upload(token, name, file, input, key);
  const idempotencyKey = KEYLESS.includes(name) ? undefined : key;
  return (await post(token, mutationDocument(name), { input: { ...input, idempotencyKey } }))[name];
}

/** @param {number} ms */
const pause = (ms) =>
  new Promise((wake) => {
    setTimeout(wake, ms);
    outbox.addEventListener("retry", wake, { once: true });
  });

/**
 * @param {string | null} token
 * @param {Pursuit} pursuit
 */
async function answerTo(token, pursuit) {
  for (let tries = 0; !pursuit.stopped; tries++) {
    try {
      const answer = await attempt(token, pursuit.call);
      // What takes no key ends something, and its retry finds that gone.
      const gone = pursuit.late && KEYLESS.includes(pursuit.call.name);
      return gone && answer.userErrors[0]?.code === "NOT_FOUND" ? { userErrors: [] } : answer;
    } catch (error) {
      const { code, passing } = asFailure(error);
      // Leaving takes the token with it.
      if (pursuit.late && pursuit.call.name === "memberLeave" && code === "UNAUTHENTICATED")
        return { userErrors: [] };
      if (!passing) throw error;
      Object.assign(pursuit, { late: true, failure: error });
      outbox.dispatchEvent(new Event("change"));
      await pause(PAUSES_MS[Math.min(tries, PAUSES_MS.length - 1)]);
    }
  }
  throw new Failure("STOPPED", t("stoppedRetrying"));
}

/** @param {Call} call */
function giveBackDraft({ draft }) {
  if (!draft?.content) return;
  rememberForTab(draft.key, draft.content);
  outbox.dispatchEvent(new CustomEvent("refused", { detail: draft.key }));
}

/**
 * @param {string | null} token
 * @param {Call} call
 * @param {boolean} late Whether it may have been sent before.
 */
async function pursue(token, call, late) {
  /** @type {Pursuit} */
  const pursuit = { call, late };
  pursuits.add(pursuit);
  setAside.delete(call.key);
  try {
    await keepCall(call);
    const answer = await answerTo(token, pursuit);
    await forgetCall(call);
    if (answer.userErrors.length) giveBackDraft(call);
    else if (pursuit.late) toast(Failure.saved(answer.summary).message, "late");
    return answer;
  } catch (error) {
    const { code } = asFailure(error);
    // A mistyped admin key tells nothing of what the right one did.
    if (code === "STOPPED" || (late && call.aside && code === "UNAUTHENTICATED")) {
      setAside.set(call.key, call);
      await keepCall({ ...call, aside: true });
    } else await forgetCall(call);
    if (code !== "SAVED") giveBackDraft(call);
    throw error;
  } finally {
    pursuits.delete(pursuit);
    outbox.dispatchEvent(new Event("change"));
  }
}

/**
 * Gives the answer, however long the connection takes to come back.
 * @param {string | null} token
 * @param {Change} change
 * @returns {Promise<Answer>}
 */
export async function deliver(token, change) {
  /** @param {Call} call */
  const isSame = (call) => same(printOf(call), printOf(change));
  // Whoever has had no answer may well be asking again, though the turn or the form has changed since.
  const mayRepeat = (/** @type {Pursuit} */ { call, late }) =>
    isSame(call) || (late && call.owner === change.owner && call.name === change.name);
  if ([...pursuits].some(mayRepeat)) {
    retryNow();
    throw new Failure("WAITING", t("earlierUnanswered"));
  }
  const earlier = [...setAside.values()].find((call) => isSame(call) && !isTooOld(call));
  const { key, at } = earlier ?? { key: newKey(change.owner), at: Date.now() };
  // The admin key is never kept, so after a reload its form has to be sent by hand.
  const aside = change.owner === NO_SEAT && Boolean(token);
  const draft = draftInUse && !aside ? { key: draftInUse, content: recallForTab(draftInUse) } : undefined;
  if (draft) rememberForTab(draft.key, undefined);
  draftInUse = null;
  return pursue(token, { ...change, key, at, draft, aside }, Boolean(earlier));
}

/**
 * Takes up the calls that an earlier visit left with no answer, and says what became of each.
 * @param {string | null} token
 * @param {string} owner
 * @param {(call: Call, answer: Answer) => void} wentThrough
 */
export async function resume(token, owner, wentThrough) {
  /** @param {Call} call */
  async function settle(call) {
    try {
      const answer = await pursue(token, call, true);
      const [refusal] = answer.userErrors;
      if (refusal) toast(t("refusedMeanwhile", { why: refusal.message }), "bad");
      else wentThrough(call, answer);
    } catch (error) {
      toastFailure(error);
    }
  }
  for (const call of await keptCalls()) {
    if ((call.owner !== NO_SEAT && !seatOf(call.owner)) || (call.aside && isTooOld(call))) forgetCall(call);
    else if (call.owner !== owner || [...pursuits].some((each) => each.call.key === call.key)) continue;
    else if (call.aside) setAside.set(call.key, call);
    else settle(call);
  }
}
