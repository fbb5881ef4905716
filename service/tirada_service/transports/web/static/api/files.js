/** The routes that carry files, which GraphQL does not. */

import { h } from "../ui/dom.js";
import { Failure, offline, persistently, request } from "./transport.js";

const KEEP_BLOB_MS = 60_000;

/**
 * Saves a file whose route needs the token, which a plain link cannot send.
 * @param {string | null} token
 * @param {"v1/export" | "v1/rosters/template"} path
 */
export async function download(token, path) {
  const response = await request(path, token);
  if (!response.ok) {
    const { code, detail } = await response.json().catch(offline);
    throw new Failure(code, detail);
  }
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  const href = URL.createObjectURL(await response.blob().catch(offline));
  h("a", { href, download: name ?? "" }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}

/**
 * @typedef {{ sheet?: string | null, encoding?: string | null, seed?: string, dryRun?: true }} RosterOptions
 *
 * @typedef {object} RosterReport What a roster would do.
 * @property {number} count The rows with no fault.
 * @property {{ name: string, sheet: Api.Sheet | null, d12Sheet: Api.D12Sheet }[]} characters The first of them.
 * @property {Api.Warning[]} warnings
 * @property {{ message: string, row?: number | null, column?: string | null }[]} faults
 * @property {string} [seed] With it, the upload rolls the same gold.
 */

/**
 * @param {string | null} token
 * @param {File} file
 * @param {RosterOptions} options
 * @param {Record<string, string>} [headers]
 */
function postRoster(token, file, options, headers) {
  const query = new URLSearchParams(
    Object.entries(options).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  return persistently(async () => {
    const response = await request(`v1/rosters?${query}`, token, { method: "POST", body: file, headers });
    const answer = await response.json().catch(offline);
    if (!response.ok && !answer.errors?.length) throw new Failure(answer.code, answer.detail);
    return answer;
  });
}

/**
 * Saves nothing.
 * @param {string | null} token
 * @param {File} file
 * @param {RosterOptions} options
 * @returns {Promise<RosterReport>}
 */
export async function tryRoster(token, file, options) {
  const answer = await postRoster(token, file, { ...options, dryRun: true });
  return answer.errors ? { count: 0, characters: [], warnings: [], faults: answer.errors } : answer;
}

/**
 * @param {string | null} token
 * @param {File} file
 * @param {RosterOptions} options
 * @param {string} key
 * @returns {Promise<{ jobId?: string, userErrors: Api.UserError[] }>}
 */
export async function uploadRoster(token, file, options, key) {
  const { id, errors = [] } = await postRoster(token, file, options, { "Idempotency-Key": key });
  return { jobId: id, userErrors: errors };
}
