/** One member's view of a campaign, kept up to date. Screens read it and watch it. */

import { Client } from "./api/client.js";
import { retryNow } from "./api/outbox.js";
import { subscribe } from "./api/subscription.js";
import { asFailure } from "./api/transport.js";
import { gameOf } from "./games.js";
import { folded } from "./language.js";
import { keepSeat, seatOf } from "./memory.js";
import { afterEvent, characterIn, isWhole, outdates, withCharacters } from "./state/changes.js";
import { History } from "./state/history.js";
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
    const history = new History(client);
    await history.readEarlier();
    return new Table(seat, client, history, await readState(client), listener);
  }

  /**
   * @param {Seat} seat
   * @param {Client} client
   * @param {History} history
   * @param {State} state
   * @param {Listener} listener
   */
  constructor(seat, client, history, state, listener) {
    this.seat = seat;
    this.game = gameOf(seat);
    this.client = client;
    this.state = state;
    this.history = history;
    /** What the log shows: the history, or what a search has found of it. */
    this.log = history;
    let { cursor } = history;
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
    this.note({ campaign: state.campaign.name, role: state.viewer.role });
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

  /** Whether the viewer may use the GM's tools on the characters that it acts with. */
  get keepsSheets() {
    return this.isGm || (this.plays && this.state.campaign.houseRules.playersKeepSheets);
  }

  /** @param {AnyCharacter} character */
  keeps(character) {
    return this.keepsSheets && this.controls(character);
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
    const pricesAreOld = ["maxCost", "minGold"].includes(answer.userErrors[0]?.field?.[0] ?? "");
    if (!this.connected || pricesAreOld) this.refresh();
    return answer;
  }

  async readEarlier() {
    await this.log.readEarlier();
    this.#notify();
  }

  /** @param {string} text Blank for all. */
  async searchLog(text) {
    this.log = text ? new History(this.client, text) : this.history;
    this.#notify();
    if (text) await this.readEarlier();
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
    if (this.history.events.some(({ id }) => id === event.id)) return;
    const before = this.state;
    this.state = afterEvent(before, event);
    for (const history of new Set([this.history, this.log])) {
      // It keeps its events for long, and has no use for their sheets.
      history.receive({ ...event, characters: [], d12Characters: [] });
      if (event.result.reread || event.result.rereadAll)
        history.reread(event.result).then(() => this.#notify());
    }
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
