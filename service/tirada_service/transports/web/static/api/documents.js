/** Every GraphQL document that the page sends. */

import {
  CHANCE,
  D12_GLANCE,
  D12_WHOLE,
  EVENT,
  EVENT_FIELDS,
  FAULT,
  GLANCE,
  ITEM,
  JOB,
  REPORT,
  ROLL,
  SHEET,
  SPELL,
  TURNS,
  VITALS,
  WHOLE,
} from "./shapes.js";

/** An event that names more characters than this brings only these, and the page reads the rest. */
export const MOST_BROUGHT = 100;

const ATTACK_ODDS = `odds { hit ${CHANCE} critical ${CHANCE} fumble ${CHANCE} kill ${CHANCE} meanWounds }
  difficulty`;

export const QUERIES = {
  server: "{ server { adminKeyRequired } }",
  seat: "{ viewer { memberId role } campaign { name system } }",
  table: `{ server { publicUrl } viewer { tokenId role label } stats { stat label attribute }
    difficulties { label value usual } classes { characterClass name }
    catalog(retired: true) ${ITEM}
    campaign { name system version encounters { id ${TURNS} }
      spells(retired: true) ${SPELL} houseRules { allowOverload shotModifiersStack
      criticalDoublesDamage trackAmmunition sellPercent magicRule playersEnterDice playersKeepSheets
      restHealing herbHealing } } }`,
  cast: `query($after: String, $search: String, $npc: Boolean, $archived: Boolean) { campaign {
    characters(first: 100, after: $after, search: $search, npc: $npc, archived: $archived) {
      nodes ${GLANCE} pageInfo { hasNextPage endCursor } }
    d12Characters(first: 100, after: $after, search: $search, npc: $npc, archived: $archived) {
      nodes ${D12_GLANCE} pageInfo { hasNextPage endCursor } } } }`,
  history: `query($before: String, $search: String) { campaign { cursor
    events(last: 30, before: $before, search: $search) { nodes ${EVENT} pageInfo { hasPreviousPage startCursor } } } }`,
  madeWith:
    "query($key: String) { campaign { events(idempotencyKey: $key, last: 1) { nodes { summary } } } }",
  players: `query($after: String) { campaign { players(first: 100, after: $after) {
    nodes { role characterIds } pageInfo { hasNextPage endCursor } } } }`,
  members: `query($after: String) { campaign { members(first: 100, after: $after) {
    nodes { id role label characterIds tokens { id createdAt } } pageInfo { hasNextPage endCursor } } } }`,
  classes: `{ classes { characterClass name attributes { attribute label favoured } bonuses { stat value }
    strikesWithDexterity casts wears weaponChoices { id name damage } points lowest highest startingGold } }`,
  diceOdds: `query($expression: String!, $difficulty: Int) {
    diceOdds(expression: $expression, difficulty: $difficulty) { userErrors ${FAULT}
      odds { outcomes { total probability } mean minimum maximum success ${CHANCE} } } }`,
  invitations: "{ campaign { invitations { id role usesLeft expiresAt } } }",
  suggestions: "query($text: String!) { commandSuggestions(text: $text, first: 8) { text } }",
  rules: "{ rules { title text } }",
  storage: "{ campaign { storage { bytes quotaBytes nearlyFull } } }",
  webhooks: `{ campaign { webhooks {
    id url format kinds active lastDeliveredAt lastError lastErrorAt failingSince
  } } }`,
  simulation: `query($id: ID!) { job(id: $id) {
    fightSummaries { count draws meanRounds sides { winRate fighters { name deathRate } } } } }`,
  qrCode: "query($text: String!) { qrCode(text: $text) }",
};

export const SUBSCRIPTIONS = {
  events: `subscription($after: String) { events(after: $after, mostCharacters: ${MOST_BROUGHT}) { cursor node {
    ${EVENT_FIELDS} changesOtherSheets characters ${WHOLE} d12Characters ${D12_WHOLE}
    result { encounter { encounterId ${TURNS} } } } } }`,
  jobProgress: `subscription($id: ID!) { jobProgress(id: $id) ${JOB} }`,
};

/** The queries that take an `input`: its type, and what is asked of the answer. */
export const STUDIES = {
  characterSketch: ["CharacterPreviewInput", `sheet ${SHEET} warnings { message }`],
  equipmentQuote: ["EquipmentBuyInput", `quote { cost refusals ${FAULT} sheet { ${VITALS} } }`],
  saleQuote: ["EquipmentSellInput", "goods { gold }"],
  checkOdds: ["CheckRollInput", `odds { success ${CHANCE} critical ${CHANCE} fumble ${CHANCE} }`],
  opposedOdds: ["OpposedRollInput", `odds { sides ${CHANCE} tie ${CHANCE} }`],
  meleeOdds: ["MeleeRollInput", ATTACK_ODDS],
  shotOdds: ["ShotRollInput", ATTACK_ODDS],
  staffOdds: ["StaffRollInput", ATTACK_ODDS],
  castOdds: ["CastRollInput", `odds { success ${CHANCE} resisted ${CHANCE} backfire ${CHANCE} }`],
  hazardOdds: ["HazardRollInput", `odds { targets { hit ${CHANCE} kill ${CHANCE} meanWounds } }`],
  d12SkillOdds: ["D12SkillRollInput", `odds { target success ${CHANCE} }`],
  d12MagicOdds: [
    "D12MagicRollInput",
    `odds { target critical ${CHANCE} full ${CHANCE} reduced ${CHANCE} mishap ${CHANCE} }`,
  ],
};

/** @type {Partial<Record<keyof Api.Mutation, string>>} What is asked of a mutation, if not just its report. */
const ANSWERS = {
  campaignCreate: "token",
  tokenCreate: "token",
  tokenRevoke: "tokenId",
  invitationCreate: "invitationId code",
  invitationRevoke: "invitationId",
  invitationAccept: "memberId token",
  memberLeave: "memberId",
  jobUndo: "archivedCount",
  diceRoll: `${REPORT} success roll ${ROLL}`,
  characterCreate: `${REPORT} character { id }`,
  d12CharacterCreate: `${REPORT} character { id }`,
  sheetsStart: "job { id }",
  characterBatchStart: "job { id }",
  d12CharacterBatchStart: "job { id }",
  commandRun: `reply privateReply events ${EVENT}`,
  webhookCreate: "secret webhook { format }",
  webhookEdit: "webhook { id }",
  webhookDelete: "deletedId",
  encounterStart: `${REPORT} encounter { id }`,
  fightSimulationStart: "job { id }",
  jobCancel: "job { id }",
};

/** The mutations that take no idempotency key, as they are safe to repeat. */
export const KEYLESS = ["tokenRevoke", "webhookDelete", "invitationRevoke", "jobCancel", "jobUndo"];

/** @param {keyof typeof STUDIES} name */
export function studyDocument(name) {
  const [type, selection] = STUDIES[name];
  return `query($input: ${type}!) { ${name}(input: $input) { ${selection} userErrors ${FAULT} } }`;
}

/** @param {string} name */
export function mutationDocument(name) {
  const owner = name === "woundsDiscard" ? "woundsApply" : name; // They share their input.
  const type = `${owner[0].toUpperCase()}${owner.slice(1)}Input`;
  return `mutation($input: ${type}!) { ${name}(input: $input) { ${ANSWERS[/** @type {keyof Api.Mutation} */ (name)] ?? REPORT} userErrors ${FAULT} } }`;
}

/**
 * Asks for whole characters by their ids, each under an alias.
 * @param {Api.GameSystem} system
 * @param {string[]} ids
 */
export function charactersDocument(system, ids) {
  const [field, type, shape] =
    system === "D12" ? ["d12Character", "D12Character", D12_WHOLE] : ["character", "Character", WHOLE];
  const fields = ids.map((id, place) => `c${place}: ${field}(id: ${JSON.stringify(id)}) { ...Whole }`);
  return `{ ${fields.join(" ")} } fragment Whole on ${type} ${shape}`;
}
