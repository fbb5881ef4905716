/** What the shared screens need of each game. They reach it as `table.game`: the games import screens. */

import { d12 } from "./d12/game.js";
import { twoD6 } from "./two-d6/game.js";

/**
 * @import { AnyCharacter, Table } from "./table.js"
 * @import { Content } from "./ui/dom.js"
 * @import { Fields } from "./ui/groups.js"
 *
 * @typedef {object} Game
 * @property {(character: AnyCharacter, table: Table) => Content} glance What a card in the party shows.
 * @property {(table: Table, character: AnyCharacter) => (Node | false)[]} sheet Of one whose sheet the viewer sees.
 * @property {{ label: import("./language.js").Phrase, open: (table: Table, character: AnyCharacter) => unknown }} editor
 * @property {(table: Table) => Content} creation
 * @property {(table: Table, after?: (report: Api.EventPayload) => void) => void | Promise<void>} newNpc
 * @property {Fight} fight
 * @property {(rules: Api.HouseRules) => Fields} houseRules
 * @property {(table: Table, known: { bearer?: AnyCharacter, condition?: Api.Condition | null }) => Fields} conditionFields
 *   What a condition has only in this game.
 * @property {(table: Table) => Content} [partyActions]
 * @property {(table: Table, id: string) => Content} [shop]
 * @property {(table: Table) => Content} [gmPanels]
 *
 * @typedef {object} Fight What a fight's screen needs. Each character given has a sheet that the viewer sees.
 * @property {(character: AnyCharacter) => Content} health
 * @property {(character: AnyCharacter) => boolean} hasFallen
 * @property {(table: Table, character: AnyCharacter) => import("./fight/moves.js").Move[]} moves
 * @property {(table: Table, character: AnyCharacter) => Content} adjustments A GM's buttons to wound and heal it.
 * @property {(table: Table, fights: (character: AnyCharacter) => boolean) => void} hazard
 * @property {(table: Table, bodies: import("./two-d6/loot.js").Bodies) => void} [loot]
 * @property {(table: Table, fighters: AnyCharacter[]) => Promise<void>} [simulate]
 */

/** @param {import("./memory.js").Seat} seat */
export const gameOf = ({ system }) => (system === "D12" ? d12 : twoD6);
