/** The part of the history that the page holds: its latest events, or those that a search has found. */

import { asFailure } from "../api/transport.js";
import { folded } from "../language.js";
import { markedBy } from "./changes.js";

/** A search looks through only so many events at a time, and a page of it may be empty. */
const MOST_PAGES = 10;
const RETRY_MS = 3000;

export class History {
  /** @type {Api.Event[]} Oldest first. */
  events = [];
  /** @type {Pick<Api.PageInfo, "hasPreviousPage" | "startCursor">} */
  earlier = { hasPreviousPage: true, startCursor: null };
  /** The end of the history when it was first read. */
  cursor = "";
  /** @type {Promise<unknown>} One reading at a time, so that none from before an erasure lands after it. */
  #readings = Promise.resolve();
  /** @type {Api.Event[] | null} Those that have arrived during this reading, which it may not show. */
  #overtaking = null;
  #client;

  /**
   * @param {import("../api/client.js").Client} client
   * @param {string} [search]
   */
  constructor(client, search) {
    this.#client = client;
    this.search = search;
  }

  readEarlier() {
    return this.#inTurn(() => this.#read(this.earlier.startCursor, this.events, () => true));
  }

  /** @param {Api.Event} event */
  receive(event) {
    this.#overtaking?.push(event);
    this.#take(event);
  }

  /**
   * Reads again as far back as it holds, if an erasure has taken words out of any of that.
   * @param {Api.EventResult} erasure
   * @returns {Promise<void>}
   */
  async reread(erasure) {
    const { reread, rereadAll } = erasure;
    try {
      await this.#inTurn(async () => {
        const [oldest] = this.events;
        if (!oldest || !(rereadAll || this.events.some(({ id }) => reread?.includes(id)))) return;
        await this.#read(null, [], (first) => Number(first.id) <= Number(oldest.id));
      });
    } catch (error) {
      if (!asFailure(error).passing) return;
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      await this.reread(erasure);
    }
  }

  /** @param {() => Promise<void>} read */
  #inTurn(read) {
    const reading = this.#readings.then(read);
    this.#readings = reading.catch(() => {});
    return reading;
  }

  /**
   * @param {string | null} before
   * @param {Api.Event[]} later Those that follow what is read.
   * @param {(oldest: Api.Event) => boolean} isEnough
   */
  async #read(before, later, isEnough) {
    /** @type {Api.Event[]} */
    const found = [];
    /** @type {History["earlier"]} */
    let earlier = { hasPreviousPage: true, startCursor: before };
    this.#overtaking = [];
    for (
      let pages = 0;
      pages < MOST_PAGES && earlier.hasPreviousPage && !(found[0] && isEnough(found[0]));
      pages++
    ) {
      const { campaign } = await this.#client.read("history", {
        before: earlier.startCursor,
        search: this.search,
      });
      found.unshift(...campaign.events.nodes);
      earlier = campaign.events.pageInfo;
      this.cursor ||= campaign.cursor;
    }
    [this.events, this.earlier] = [[...found, ...later], earlier];
    for (const event of this.#overtaking) this.#take(event);
    this.#overtaking = null;
  }

  /** @param {Api.Event} event */
  #take(event) {
    const words = [event.summary, event.result.note, event.actor].join("\n");
    const belongs = !this.search || folded(words).includes(folded(this.search));
    const isNew = belongs && !this.events.some(({ id }) => id === event.id);
    this.events = [...markedBy(event, this.events), ...(isNew ? [event] : [])];
  }
}
