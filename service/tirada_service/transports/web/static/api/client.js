/** The GraphQL API, as one caller sees it. */

import { charactersDocument, mutationDocument, QUERIES, studyDocument } from "./documents.js";
import { deliver, NO_SEAT } from "./outbox.js";
import { persistently, post } from "./transport.js";

/**
 * @import { STUDIES } from "./documents.js"
 * @import { Uploaded, UPLOADS } from "./files.js"
 */

export class Client {
  /**
   * @param {string | null} token
   * @param {string} [owner] The seat whose token it is.
   */
  constructor(token, owner = NO_SEAT) {
    this.token = token;
    this.owner = owner;
  }

  /**
   * @param {keyof typeof QUERIES} name
   * @param {object} [variables]
   * @returns {Promise<Api.Query>}
   */
  read(name, variables = {}) {
    return persistently(() => post(this.token, QUERIES[name], variables));
  }

  /**
   * Whole characters, without those that the caller may not know of.
   * @param {Api.GameSystem} system
   * @param {string[]} ids
   * @returns {Promise<(Api.Character | Api.D12Character)[]>}
   */
  async characters(system, ids) {
    const found = await persistently(() => post(this.token, charactersDocument(system, ids), {}));
    return Object.values(found).filter(Boolean);
  }

  /**
   * Asks what an input would do.
   * @template {keyof typeof STUDIES} Name
   * @param {Name} name
   * @param {Api.Inputs[Name]} input
   * @returns {Promise<Api.Query[Name]>}
   */
  async study(name, input) {
    return (await post(this.token, studyDocument(name), { input }))[name];
  }

  /**
   * Makes a change, once.
   * @template {keyof Api.Mutation} Name
   * @param {Name} name
   * @param {Api.Inputs[Name]} input
   */
  mutate(name, input) {
    const answer = deliver(this.token, { owner: this.owner, name, input });
    return /** @type {Promise<NonNullable<Api.Mutation[Name]>>} */ (answer);
  }

  /**
   * Sends a file, once.
   * @param {keyof typeof UPLOADS} name
   * @param {File} file
   * @param {object} [input] The parameters of its route.
   */
  upload(name, file, input = {}) {
    return /** @type {Promise<Uploaded>} */ (deliver(this.token, { owner: this.owner, name, input, file }));
  }
}

export const stranger = new Client(null);

/**
 * With no token, a roll changes nothing.
 * @template {"diceRoll" | "commandRun"} Name
 * @param {Name} name
 * @param {Api.Inputs[Name]} input
 * @returns {Promise<NonNullable<Api.Mutation[Name]>>}
 */
export const rollAlone = async (name, input) => (await post(null, mutationDocument(name), { input }))[name];
