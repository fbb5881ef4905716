/** What the page asks of each type, wherever it meets one. */

const DICE = "dice { sides face kept label }";
const TERMS = "terms { key label value }";
export const CHANCE = "{ probability }";
export const FAULT = "{ code field message nextDie }";
export const ROLL = `{ expression ${DICE} total }`;
export const JOB =
  "{ id kind status savedCount progress { done total } error warnings { message } files { name url } }";

export const ITEM = `{ id version name category price load packSize slot damage use twoHanded ammunition
  effects { stat value } consumable heals intangible custom retired hidden description }`;
const CONDITION = "{ name rounds effects { stat value } damage healing counter }";
export const SPELL = `{ id version name description power damage healing condition ${CONDITION} retired hidden }`;

const IDENTITY = "id version name npc side visibility archived mine description";
const CONDITIONS = `conditions ${CONDITION}`;
const COUNTERS = "counters { name value maximum } healthCounter fallen";
export const VITALS = "className health maxHealth load maxLoad movement defense absorption gold";
export const SHEET = `{ ${VITALS} ${CONDITIONS}
  baseAttributes { dexterity strength endurance perception charisma intelligence }
  inventory { item ${ITEM} quantity equipped displaces } naturalWeapons { name damage }
  spells { spell ${SPELL} } modifiers { name stat value }
  explanations { stat label value ${TERMS} } }`;

/** A character at a glance, as lists show it. */
export const GLANCE = `{ ${IDENTITY} dead sheet { ${VITALS} ${CONDITIONS} } }`;
export const D12_GLANCE = `{ ${IDENTITY} sheet { ${COUNTERS} ${CONDITIONS} } }`;

/** A whole character: all that any screen shows of it, since an event replaces the page's copy. */
export const WHOLE = `{ ${IDENTITY} gmNotes dead sheet ${SHEET} attacks { kind stat item ${ITEM} } }`;
export const D12_WHOLE = `{ ${IDENTITY} gmNotes sheet { ${COUNTERS} ${CONDITIONS}
  attributes { name circles } skills { name circles } traits { name tags } weapons { name damage }
  gifts { name description roll target damage healing } items { name quantity } } }`;

const COMBATANT = "{ characterId name initiative out side lastTurnRound }";
export const TURNS = `name round ended current ${COMBATANT} combatants ${COMBATANT}`;

const D12_DAMAGE = `{ ${DICE} total }`;
export const EVENT_FIELDS = `id kind at actor memberId characterIds summary reason permalink
  secret undone applied discarded redacted dice { sides } changes { characterId }
  result {
    roll ${ROLL} healing ${ROLL} recoveries { name roll ${ROLL} } outcome heldForId citedEventId
    difficulty success note reread rereadAll encounter { encounterId }
    check { ${DICE} total difficulty success critical fumble }
    opposed { sides { ${DICE} total critical fumble } winner }
    damage { ${DICE} total wounds }
    d12Check { face target success }
    d12Magic { face target outcome damage ${D12_DAMAGE} }
    d12Damage ${D12_DAMAGE}
    d12Gift { roll ${ROLL} target success damage ${D12_DAMAGE} healing ${ROLL} }
    counterChanges { name }
  }`;
export const EVENT = `{ ${EVENT_FIELDS} }`;
export const REPORT = `summary warnings { message } event ${EVENT}`;
