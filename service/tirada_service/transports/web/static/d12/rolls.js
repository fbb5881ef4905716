/** The rolls of the d12 game. */

import { lastFoe, noteFoe } from "../fight/foes.js";
import { springHazard } from "../fight/hazards.js";
import { encounterOf, endingTurn } from "../fight/turns.js";
import { figure, t } from "../language.js";
import { recallForTab, rememberForTab } from "../memory.js";
import { oddsOf, roll, secrecy } from "../screens/actions.js";
import { someCharacters } from "../screens/targets.js";
import { chance, figures, oddsChart } from "../show/odds.js";
import { choice, number, several, text, Unreadable } from "../ui/fields.js";
import { mapped, when } from "../ui/groups.js";
import { hint } from "../ui/parts.js";
import { counterField } from "./counters.js";

/**
 * @import { Table } from "../table.js"
 * @import { Shown } from "./sheet.js"
 */

const difficulty = () => number(t("difficulty"), { value: 0, hint: t("harderHint") });

/**
 * Whom a roll falls on, and which counter of theirs it moves.
 * @param {Table} table
 * @param {"wound" | "heal"} purpose
 * @param {Parameters<typeof someCharacters>[2]} [whom]
 */
function targetFields(table, purpose, whom) {
  const targets = someCharacters(table, t("targets"), { ...whom, helps: purpose === "heal" });
  const actor = whom?.actor;
  if (actor && purpose === "wound")
    targets.node.addEventListener("sent", () => noteFoe(table, actor, targets.characters()));
  return {
    targetIds: mapped(targets, (ids) => (ids.length ? ids : undefined)),
    counter: when(targets, (ids) => ids.length, counterField(table)),
  };
}

/**
 * @param {Table} table
 * @param {Shown} actor
 * @param {string} [foeId]
 */
function foeFields(table, actor, foeId = lastFoe(table, actor)) {
  return targetFields(table, "wound", { actor, chosen: foeId ? [foeId] : [] });
}

/**
 * @param {Table} table
 * @param {Shown} character
 * @param {{ attribute?: string, skill?: string }} tapped
 */
export function skillRoll(table, character, { attribute, skill }) {
  const { id, sheet } = character;
  /** @type {(legend: string, ratings: Api.Rating[], chosen?: string) => import("../ui/fields.js").Field | false} */
  const rating = (legend, ratings, chosen) =>
    ratings.length > 0 &&
    choice(
      legend,
      [
        ...ratings.map(({ name, circles }) => ({ value: name, label: `${name} ${circles}` })),
        { value: "", label: t("none") },
      ],
      chosen,
    );
  const attributes = rating(t("attribute"), sheet.attributes, attribute);
  const skills = rating(t("skill"), sheet.skills, skill ?? "");
  roll(table, "d12SkillRoll", {
    title: t("skillRoll"),
    subject: [attribute, skill],
    onward: endingTurn(table, character),
    given: { characterId: id },
    fields: {
      attribute: attributes,
      skill: skills,
      difficulty: difficulty(),
      secret: secrecy(),
    },
    input(values) {
      if (values.attribute || values.skill) return values;
      throw new Unreadable(
        /** @type {import("../ui/fields.js").Field} */ (skills || attributes).node,
        t("needsRating"),
      );
    },
    preview: (input) =>
      oddsOf(table.client.study("d12SkillOdds", input), (odds) =>
        figures([t("toReach"), figure(odds.target)], chance("success", odds.success)),
      ),
  });
}

/**
 * @param {Table} table
 * @param {Shown} character
 * @param {Api.Trait} trait
 * @param {string} [foeId]
 */
export function magicRoll(table, character, { name, tags }, foeId) {
  const options = tags.map((tag) => ({ value: tag, label: tag }));
  const counted = several(t("tagsThatCount"), options, tags);
  // Much magic harms nobody, so it begins as an attack only if it is aimed, or if it was one last time.
  const last = `damage ${character.id} ${name}`;
  const dice = /** @type {string | undefined} */ (recallForTab(last));
  const damage = text(t("damage"), { kind: "dice", optional: true, value: dice, example: "1d6+3" });
  const harm = { damage, ...foeFields(table, character, foeId ?? (dice ? undefined : "")) };
  const aimed = foeId || dice || encounterOf(table, character.id);
  roll(table, "d12MagicRoll", {
    title: name,
    subject: foeId,
    given: { characterId: character.id, trait: name },
    fields: { tags: tags.length > 0 && counted, difficulty: difficulty(), ...(aimed ? harm : {}) },
    folded: { ...(aimed ? {} : harm), secret: secrecy() },
    input: (values) => ({ ...values, withoutTags: !counted.read().length }),
    after: () => rememberForTab(last, damage.read() ?? undefined),
    onward: endingTurn(table, character),
    preview: (input) =>
      oddsOf(table.client.study("d12MagicOdds", input), (odds) =>
        figures(
          [t("toReach"), figure(odds.target)],
          chance("critical", odds.critical),
          chance("full", odds.full),
          chance("reduced", odds.reduced),
          chance("mishap", odds.mishap),
        ),
      ),
  });
}

/**
 * @param {Table} table
 * @param {string | null} expression
 * @param {number} [toReach]
 */
const oddsOfDice = (table, expression, toReach) => async () => {
  if (!expression) return null;
  const answer = table.client.read("diceOdds", { expression, difficulty: toReach });
  return oddsOf(
    answer.then(({ diceOdds }) => diceOdds),
    (odds) => oddsChart(odds, toReach),
  );
};

/**
 * @param {Table} table
 * @param {Shown} character
 * @param {Api.Gift} gift
 * @param {string} [foeId]
 */
export function giftRoll(table, character, gift, foeId) {
  const healed = () => (gift.healing ? targetFields(table, "heal", { actor: character }) : {});
  roll(table, "d12GiftRoll", {
    title: gift.name,
    about: gift.description,
    submit: t("use"),
    subject: foeId,
    given: { characterId: character.id, gift: gift.name },
    fields: { ...(gift.damage ? foeFields(table, character, foeId) : healed()), secret: secrecy() },
    preview: async ({ targetIds }) => [
      await oddsOfDice(table, gift.roll, gift.target ?? undefined)(),
      (gift.damage || gift.healing) && !targetIds && hint(t("noTargetChosen")),
    ],
    onward: endingTurn(table, character),
  });
}

/**
 * @param {Table} table
 * @param {Shown} character
 * @param {Api.Weapon} weapon
 * @param {string} [foeId]
 */
export function damageRoll(table, character, weapon, foeId) {
  roll(table, "d12DamageRoll", {
    title: `${t("damage")}: ${weapon.name} (${weapon.damage})`,
    subject: foeId,
    given: { characterId: character.id, weapon: weapon.name },
    fields: { ...foeFields(table, character, foeId), secret: secrecy() },
    // On a phone there is room for the targets or for the chart.
    preview: async ({ targetIds }) =>
      !targetIds &&
      (encounterOf(table, character.id) ? hint(t("noTargetChosen")) : oddsOfDice(table, weapon.damage)()),
    onward: endingTurn(table, character),
  });
}

/**
 * Deals the damage of an earlier magic roll.
 * @param {Table} table
 * @param {Api.Event} event
 */
export function placeDamage(table, { id, summary, result }) {
  roll(table, "d12DamageRoll", {
    title: t("dealDamage"),
    about: summary,
    submit: t("dealDamage"),
    given: { eventId: id },
    fields: {
      damage: !result.d12Magic?.damage && text(t("damage"), { kind: "dice" }),
      ...targetFields(table, "wound"),
    },
  });
}

/** @type {import("../games.js").Fight["hazard"]} */
export const hazard = (table, fights) =>
  springHazard(table, fights, { fields: { counter: counterField(table) } });
