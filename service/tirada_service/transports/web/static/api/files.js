/** The routes that carry files, which GraphQL does not. */

import { t } from "../language.js";
import { h } from "../ui/dom.js";
import { Failure, offline, persistently, request } from "./transport.js";

const KEEP_BLOB_MS = 60_000;
const TOO_LARGE = 413;

/**
 * Saves a file whose route needs the token, which a plain link cannot send.
 * @param {string | null} token
 * @param {string} path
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
 * @typedef {{ npc?: boolean, sheet?: string | null, encoding?: string | null, interface: string, seed?: string,
 *   dryRun?: true }} RosterOptions
 *
 * @typedef {object} RosterReport What a roster would do.
 * @property {number} count The rows with no fault.
 * @property {{ name: string, sheet: Api.Sheet | null, d12Sheet: Api.D12Sheet }[]} characters The first of them.
 * @property {Api.Warning[]} warnings
 * @property {{ message: string, row?: number | null, column?: string | null }[]} faults
 * @property {string} [seed] With it, the upload rolls the same gold.
 */

export const UPLOADS = {
  rosterUpload: "v1/rosters",
  characterImport: "v1/characters/import",
  campaignImport: "v1/campaigns/import",
};

/** @typedef {Api.EventPayload & { id?: string, characterId?: string, token?: string }} Uploaded A job has `id`. */

/**
 * Its refusals come as GraphQL's do, in `userErrors`.
 * @param {string | null} token
 * @param {string} name One of `UPLOADS`.
 * @param {File} file
 * @param {object} parameters
 * @param {string} [key]
 */
export async function upload(token, name, file, parameters, key) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  const path = `${UPLOADS[/** @type {keyof typeof UPLOADS} */ (name)]}?${query}`;
  const headers = key ? { "Idempotency-Key": key } : undefined;
  const response = await request(path, token, { method: "POST", body: file, headers });
  if (response.status === TOO_LARGE) throw new Failure("TOO_LARGE", t("fileTooLarge")); // A proxy may say so.
  const answer = await response.json().catch(offline);
  if (!response.ok && !answer.errors?.length) throw new Failure(answer.code, answer.detail);
  return { ...answer, userErrors: answer.errors ?? [] };
}

/**
 * Saves nothing.
 * @param {string | null} token
 * @param {File} file
 * @param {RosterOptions} options
 * @returns {Promise<RosterReport>}
 */
export async function tryRoster(token, file, options) {
  const answer = await persistently(() => upload(token, "rosterUpload", file, { ...options, dryRun: true }));
  return answer.errors ? { count: 0, characters: [], warnings: [], faults: answer.errors } : answer;
}
