/** The GraphQL API, as one caller sees it. */

import { charactersDocument, mutationDocument, QUERIES, studyDocument } from "./documents.js";
import { persistently, post } from "./transport.js";

/** @import { STUDIES } from "./documents.js" */

export class Client {
  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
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
   * Only a mutation with a key is tried again, since only then does it act once.
   * @template {keyof Api.Mutation} Name
   * @param {Name} name
   * @param {Api.Inputs[Name]} input
   * @param {string} [idempotencyKey]
   * @returns {Promise<NonNullable<Api.Mutation[Name]>>}
   */
  async mutate(name, input, idempotencyKey) {
    const attempt = () => post(this.token, mutationDocument(name), { input: { ...input, idempotencyKey } });
    return (await (idempotencyKey ? persistently(attempt) : attempt()))[name];
  }
}

export const stranger = new Client(null);
