/**
 * Idempotency keys: one for each thing that the user means to do, however often it has to be sent.
 *
 * An intention belongs to the form or the button that expresses it. Pressing that again after no answer is a
 * retry. The same request from a form opened anew is another roll.
 */

/** `crypto.randomUUID` is missing on plain HTTP, which is how a local network reaches the page. */
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}

/** @type {WeakMap<Element, Map<string, string>>} The keys of what each control sent and got no answer to. */
const keysByControl = new WeakMap();
/** @type {Map<string, string>} Those of the control in use. */
let keysInUse = new Map();

/** @param {Element} control The form or the button from which the next requests come. */
export function intend(control) {
  keysInUse = keysByControl.get(control) ?? new Map();
  keysByControl.set(control, keysInUse);
}

/**
 * Sends under a key that stays the same until the server answers, so that asking again acts once.
 * @template T
 * @param {unknown} request All that tells this request from another, as JSON.
 * @param {(key: string) => Promise<T>} send
 */
export async function once(request, send) {
  const [unanswered, print] = [keysInUse, JSON.stringify(request)];
  const key = unanswered.get(print) ?? newKey();
  unanswered.set(print, key);
  const answer = await send(key);
  unanswered.delete(print);
  return answer;
}
