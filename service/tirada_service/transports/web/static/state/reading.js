/** Reading a campaign from the server. */

import { withCharacters } from "./changes.js";

/**
 * @import { Client } from "../api/client.js"
 * @import { AnyCharacter } from "../table.js"
 *
 * @typedef {object} State
 * @property {Api.Viewer} viewer
 * @property {Api.Campaign} campaign
 * @property {Api.Item[]} catalog
 * @property {Api.StatInfo[]} stats
 * @property {Api.DifficultyInfo[]} difficulties
 * @property {Api.Query["classes"]} classes Only their names.
 * @property {Api.Query["server"]} server
 * @property {Api.Encounter[]} encounters Those that are running, oldest first.
 * @property {AnyCharacter[]} characters Those in play, oldest first. Combatants are whole, and any other may be a glance.
 * @property {AnyCharacter[]} archived Those that the page has come across.
 * @property {boolean} complete Whether `characters` has all that are in play.
 */

/** Past these pages of characters, the rest are found by searching. */
const MOST_PAGES = 3;
/** The server bounds the fields of one request. */
const WHOLE_AT_ONCE = 50;

/**
 * @param {Client} client
 * @param {{ search?: string, npc?: boolean, archived?: boolean }} filter
 */
export async function readCast(client, filter, mostPages = MOST_PAGES) {
  /** @type {AnyCharacter[]} */
  const characters = [];
  let after = null;
  for (let pages = 0; pages < mostPages; pages++) {
    /** @type {Api.Query} */
    const { campaign } = await client.read("cast", { ...filter, after });
    const { nodes, pageInfo } = campaign.characters.nodes.length
      ? campaign.characters
      : campaign.d12Characters;
    characters.push(...nodes);
    if (!pageInfo.hasNextPage) return { characters, complete: true };
    after = pageInfo.endCursor;
  }
  return { characters, complete: false };
}

/**
 * Whole characters, without those that the viewer may not know of.
 * @param {Client} client
 * @param {Api.GameSystem} system
 * @param {string[]} ids
 */
export async function readWhole(client, system, ids) {
  /** @type {AnyCharacter[]} */
  const characters = [];
  for (let start = 0; start < ids.length; start += WHOLE_AT_ONCE) {
    characters.push(...(await client.characters(system, ids.slice(start, start + WHOLE_AT_ONCE))));
  }
  return characters;
}

/**
 * Every page of one of the campaign's lists of people.
 * @template {"members" | "players"} Name
 * @param {Client} client
 * @param {Name} name
 * @returns {Promise<Api.Campaign[Name]["nodes"]>}
 */
export async function readPeople(client, name) {
  const people = [];
  let after = null;
  do {
    /** @type {Api.Campaign[Name]} */
    const { nodes, pageInfo } = (await client.read(name, { after })).campaign[name];
    people.push(...nodes);
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after);
  return /** @type {Api.Campaign[Name]["nodes"]} */ (people);
}

/**
 * Those that no number of NPCs may crowd out: the party, and whoever a player plays.
 * @param {Client} client
 * @param {Api.GameSystem} system
 */
async function readParty(client, system) {
  const [{ characters }, players] = await Promise.all([
    readCast(client, { npc: false }),
    readPeople(client, "players"),
  ]);
  const missing = new Set(
    players.flatMap(({ role, characterIds }) => (role === "PLAYER" ? characterIds : [])),
  );
  for (const { id } of characters) missing.delete(id);
  return [...characters, ...(await readWhole(client, system, [...missing].slice(0, MOST_PAGES * 100)))];
}

/**
 * @param {Client} client
 * @returns {Promise<State>}
 */
export async function readState(client) {
  const [{ viewer, campaign, catalog, stats, difficulties, classes, server }, { characters, complete }] =
    await Promise.all([client.read("table"), readCast(client, {})]);
  const { encounters, system } = campaign;
  const fighting = encounters.flatMap(({ combatants }) => combatants.map(({ characterId }) => characterId));
  const [party, combatants] = await Promise.all([
    complete ? [] : readParty(client, system),
    readWhole(client, system, fighting),
  ]);
  const state = {
    viewer: /** @type {Api.Viewer} */ (viewer),
    campaign,
    catalog,
    stats,
    difficulties,
    classes,
    server,
    encounters,
    characters,
    archived: [],
    complete,
  };
  return withCharacters(state, [...party, ...combatants]);
}
