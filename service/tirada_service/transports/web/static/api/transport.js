/** HTTP requests to the server that served the page. */

import { language, t } from "../language.js";

const PATIENCE_MS = 15_000;
const RETRY_DELAYS_MS = [300, 1200];
const SETTING = / \((l[ií]mite? [a-z_]+|TIRADA_\w+)\)/g;
/** @type {Record<string, import("../language.js").Phrase>} The server explains these by tokens and keys. */
const REWORDED = { UNAUTHENTICATED: "revokedWhy", UNAVAILABLE: "unavailable" };
const PASSING = ["OFFLINE", "UNAVAILABLE", "RATE_LIMITED"];

/** A request that got no proper answer, as opposed to one that a rule refused. */
export class Failure extends Error {
  /**
   * @param {string} code The API's, or OFFLINE.
   * @param {string} message
   */
  constructor(code, message) {
    super(code in REWORDED ? t(REWORDED[code]) : message.replace(SETTING, ""));
    this.code = code;
  }

  /** Whether the same request may work in a moment. */
  get passing() {
    return PASSING.includes(this.code);
  }

  /** @param {string | null} [summary] The change was made, though its answer is not to be had. */
  static saved(summary) {
    return new Failure("SAVED", `${t("wentThrough")} ${summary ?? ""}`.trim());
  }

  /** @param {{ message: string, extensions?: { code?: string, committed?: boolean } }[]} errors GraphQL's. */
  static of([{ message, extensions }]) {
    if (extensions?.committed && !PASSING.includes(extensions.code ?? "")) return Failure.saved();
    const code = extensions?.code ?? "BAD_REQUEST";
    if (code !== "BAD_REQUEST") return new Failure(code, message);
    console.error(message); // It is about the page's own document, which no player can mend.
    return new Failure(code, t("notUnderstood"));
  }
}

/**
 * Lets through only a `Failure`: anything else is a bug, and belongs in the console.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/** @returns {never} */
export function offline() {
  throw new Failure("OFFLINE", t("unreachable"));
}

/**
 * @param {string} path
 * @param {string | null} token
 * @param {RequestInit & { headers?: Record<string, string> }} [options]
 */
export async function request(path, token, options = {}) {
  // No header can carry it, and `fetch` would fail as if the network had.
  if (token && /[^ -~]/.test(token)) throw new Failure("UNAUTHENTICATED", t("revokedWhy"));
  const headers = new Headers({ "Accept-Language": language(), ...options.headers });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  return fetch(path, { ...options, headers }).catch(offline);
}

/**
 * A refusal without what it says to programmers: the path to its field, and the name of a limit's setting.
 * @param {Api.UserError} fault
 */
function forPeople(fault) {
  const path = `${fault.field?.join(".")}: `;
  const message = fault.message.startsWith(path) ? fault.message.slice(path.length) : fault.message;
  return { ...fault, message: message.replace(SETTING, "") };
}

/**
 * @param {string | null} token
 * @param {string} query
 * @param {object} variables
 */
export async function post(token, query, variables) {
  const response = await request("graphql", token, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const { data, errors } = await response
    .text()
    .then((json) => JSON.parse(json, (_, part) => (part?.code && part.message ? forPeople(part) : part)))
    .catch(offline);
  if (errors) throw Failure.of(errors);
  return data;
}

/**
 * @template T
 * @param {() => Promise<T>} attempt Must be safe to repeat.
 */
export async function persistently(attempt) {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!asFailure(error).passing) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return attempt();
}
