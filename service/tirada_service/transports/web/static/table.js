/** One member's view of a campaign, kept up to date. Screens read it and watch it. */

import { Client } from "./api/client.js";
import { retryNow } from "./api/outbox.js";
import { subscribe } from "./api/subscription.js";
import { asFailure } from "./api/transport.js";
import { gameOf } from "./games.js";
import { folded } from "./language.js";
import { keepSeat, seatOf } from "./memory.js";
import { afterEvent, characterIn, isWhole, outdates, withCharacters, withEvent } from "./state/changes.js";
import { readCast, readState, readWhole } from "./state/reading.js";

/**
 * @import { Failure } from "./api/transport.js"
 * @import { Seat } from "./memory.js"
 * @import { State } from "./state/reading.js"
 * @typedef {Api.Character | Api.D12Character} AnyCharacter
 */

const RETRY_MS = 3000;

/**
 * @typedef {object} Listener
 * @property {(event: Api.Event) => void} arrived
 * @property {(failure: Failure) => void} lost This view cannot go on, as when its link is revoked.
 */

export class Table {
  connected = true;
  /** @type {Map<Node, () => void>} */
  #watchers = new Map();
  /** @type {Set<Api.Event[]>} For each reading under way, the events that have arrived since it began. */
  #overtaking = new Set();
  /** @type {Map<unknown, Promise<unknown>>} */
  #remembered = new Map();
  #listener;
  #unsubscribe;
  #closed = false;
  #stale = false;
  #refreshing = false;

  /**
   * @param {Seat} seat
   * @param {Listener} listener
   */
  static async open(seat, listener) {
    const client = new Client(seat.token, seat.id);
    // The history first: whatever happens while the rest is read comes after its cursor, and is not missed.
    const { campaign } = await client.read("history");
    return new Table(seat, client, campaign, await readState(client), listener);
  }

  /**
   * @param {Seat} seat
   * @param {Client} client
   * @param {Pick<Api.Campaign, "cursor" | "events">} history
   * @param {State} state
   * @param {Listener} listener
   */
  constructor(seat, client, { cursor, events }, state, listener) {
    this.seat = seat;
    this.game = gameOf(seat);
    this.client = client;
    this.state = state;
    /** Oldest first. */
    this.events = events.nodes;
    this.earlier = events.pageInfo;
    this.#listener = listener;
    this.#unsubscribe = subscribe(seat.token, "events", {
      variables: () => ({ after: cursor }),
      next: (edge) => {
        cursor = edge.cursor;
        this.#receive(edge.node);
      },
      failed: listener.lost,
      connected: (connected) => {
        this.connected = connected;
        if (connected) retryNow();
        this.#notify();
      },
    });
    this.note({ campaign: state.campaign.name });
  }

  get isGm() {
    return this.state.viewer.role === "GM";
  }

  get plays() {
    return this.state.viewer.role !== "OBSERVER";
  }

  /** @param {AnyCharacter} character */
  controls(character) {
    return !character.archived && (this.isGm || (this.plays && character.mine));
  }

  /** @param {string} id One that the page holds, archived or not. It may be only a glance. */
  character(id) {
    return characterIn(this.state, id);
  }

  /**
   * A character with all its sheet. It is read once, and events keep it right.
   * @param {string} id
   */
  async whole(id) {
    const read = () => this.#learn(readWhole(this.client, this.state.campaign.system, [id]), withCharacters);
    const version = this.character(id)?.version;
    if (!isWhole(this.character(id))) await this.remember(`whole ${id} ${version}`, read);
    const character = this.character(id);
    return character && isWhole(character) ? character : null;
  }

  /**
   * Those in play whose name holds a text. The server is asked only if the page does not hold them all.
   * @param {string} text
   * @returns {Promise<{ characters: AnyCharacter[], complete: boolean }>}
   */
  async search(text) {
    const ask = () =>
      this.#learn(readCast(this.client, { search: text }), (state, found) =>
        withCharacters(state, found.characters),
      );
    const { complete } =
      this.state.complete || !text ? this.state : await this.remember(`search ${text}`, ask);
    return {
      characters: this.state.characters.filter(({ name }) => folded(name).includes(folded(text))),
      complete,
    };
  }

  /**
   * Reads once, and gives the same answer until the whole campaign has been read again.
   * @template T
   * @param {unknown} key
   * @param {() => Promise<T>} read
   */
  remember(key, read) {
    if (!this.#remembered.has(key)) {
      const answer = read();
      this.#remembered.set(key, answer);
      answer.catch(() => this.#remembered.delete(key));
    }
    return /** @type {Promise<T>} */ (this.#remembered.get(key));
  }

  /** @param {unknown} key */
  forget(key) {
    this.#remembered.delete(key);
  }

  /** @param {Api.Stat} stat */
  labelOf(stat) {
    return this.state.stats.find((each) => each.stat === stat)?.label ?? stat;
  }

  /** @param {...string} path */
  link(...path) {
    return ["#", this.seat.id, ...path].join("/");
  }

  /** @param {Partial<Seat>} changes What this browser should remember of the seat. */
  note(changes) {
    this.seat = { ...this.seat, ...seatOf(this.seat.id), ...changes };
    keepSeat(this.seat);
  }

  /**
   * Calls back after each change, for as long as the node is on the page.
   * @param {Node} node
   * @param {() => void} changed
   */
  watch(node, changed) {
    this.#watchers.set(node, changed);
  }

  /**
   * Runs a mutation, once.
   * @template {keyof Api.Mutation} Name
   * @param {Name} name
   * @param {Api.Inputs[Name]} input
   */
  async act(name, input) {
    const answer = await this.client.mutate(name, input);
    // Its event would bring the change too, but not while the socket is down.
    if (!this.connected) this.refresh();
    return answer;
  }

  async readEarlier() {
    const { campaign } = await this.client.read("history", { before: this.earlier.startCursor });
    this.events.unshift(...campaign.events.nodes);
    this.earlier = campaign.events.pageInfo;
    this.#notify();
  }

  /** Reads the campaign again. Calls made meanwhile add up to one more reading. */
  async refresh() {
    this.#stale = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    try {
      while (this.#stale && !this.#closed) {
        this.#stale = false;
        await this.#learn(readState(this.client), (_, state) => {
          this.#remembered = new Map();
          return state;
        });
        this.#notify();
      }
    } catch (error) {
      const failure = asFailure(error);
      if (failure.passing) setTimeout(() => this.refresh(), RETRY_MS);
      else if (!this.#closed) this.#listener.lost(failure);
    } finally {
      this.#refreshing = false;
    }
  }

  close() {
    this.#closed = true;
    this.#unsubscribe();
    this.#watchers.clear();
  }

  /**
   * Takes in what was read. The events that overtook it are applied again, since it may not show them.
   * @template T
   * @param {Promise<T>} reading
   * @param {(state: State, answer: T) => State} merge
   */
  async #learn(reading, merge) {
    /** @type {Api.Event[]} */
    const overtaking = [];
    const remembered = this.#remembered;
    this.#overtaking.add(overtaking);
    const answer = await reading.finally(() => this.#overtaking.delete(overtaking));
    // If the whole campaign was read meanwhile, this may be from before a change of its catalog.
    if (remembered === this.#remembered)
      this.state = overtaking.reduce(afterEvent, merge(this.state, answer));
    return answer;
  }

  /** @param {Api.Event} event */
  #receive(event) {
    if (this.events.some(({ id }) => id === event.id)) return;
    const before = this.state;
    this.state = afterEvent(before, event);
    // The log keeps its events for long, and has no use for their sheets.
    this.events = withEvent(this.events, { ...event, characters: [], d12Characters: [] });
    for (const overtaking of this.#overtaking) overtaking.push(event);
    if (outdates(event, before, this.state)) this.refresh();
    this.#listener.arrived(event);
    this.#notify();
  }

  #notify() {
    for (const [node, changed] of this.#watchers) {
      if (node.isConnected) changed();
      else this.#watchers.delete(node);
    }
  }
}
