/** Checks, attacks and spells: each a form with its odds, and then its dice. */

import { lastFoe, noteFoe } from "../fight/foes.js";
import { endingTurn } from "../fight/turns.js";
import { figure, percent, t } from "../language.js";
import { recallForTab, rememberForTab } from "../memory.js";
import { oddsOf, roll, secrecy } from "../screens/actions.js";
import { oneCharacter, someCharacters } from "../screens/targets.js";
import { chance, figures } from "../show/odds.js";
import { h } from "../ui/dom.js";
import { choice, number, select, toggle, write } from "../ui/fields.js";
import { objections } from "../ui/form.js";
import { group, mapped, when } from "../ui/groups.js";
import { button, hint } from "../ui/parts.js";
import { attributeOptions } from "./choices.js";
import { ledger, spellDetail } from "./numbers.js";

/** @import { Table } from "../table.js" */

export const USUAL_METRES = 10;

const modifier = () => number(t("modifier"), { value: 0 });
/** @param {string} label */
const usual = (label) => number(label, { optional: true, least: 0, hint: t("blankForUsual") });

/**
 * Any number, with the named ones a tap away.
 * @param {Table} table
 */
function difficulty(table) {
  const { difficulties } = table.state;
  const field = number(t("difficulty"), { value: difficulties.find((each) => each.usual)?.value, least: 0 });
  const named = difficulties.map(({ label, value }) =>
    button(`${label} ${value}`, () => write(field.control, value)),
  );
  field.node.classList.remove("narrow");
  field.node.append(h("div", { class: "examples" }, named));
  return field;
}

/**
 * The odds against a hidden sheet would give its numbers away, so the server refuses them.
 * @param {Table} table
 * @param {string | null} [id]
 */
const isHidden = (table, id) => Boolean(id && !table.character(id)?.sheet);

/**
 * @param {Table} table
 * @param {Api.Character} character
 * @param {Api.Explanation} explanation
 */
export function check(table, character, explanation) {
  roll(
    table,
    "checkRoll",
    {
      title: `${explanation.label} ${figure(explanation.value)}`,
      given: { characterId: character.id, attribute: /** @type {Api.Attribute} */ (explanation.stat) },
      fields: { difficulty: difficulty(table), modifier: modifier(), secret: secrecy() },
      preview: (input) =>
        oddsOf(table.client.study("checkOdds", input), (odds) =>
          figures(
            chance("success", odds.success),
            chance("critical", odds.critical),
            chance("fumble", odds.fumble),
          ),
        ),
    },
    explanation.terms.length > 1 && ledger(explanation),
  );
}

/**
 * @param {Table} table
 * @param {Api.Character} character
 */
export function oppose(table, character) {
  const attributes = attributeOptions(table);
  const own = group(
    { attribute: select(t("attribute"), attributes), modifier: modifier() },
    { legend: character.name },
  );
  const characterId = oneCharacter(table, character, t("name"), {
    chosen: lastFoe(table, character),
    bare: true,
  });
  const attribute = when(
    characterId.kind,
    (chosen) => chosen === "stored",
    select(t("attribute"), attributes),
  );
  const rival = group({ characterId, attribute, modifier: modifier() }, { legend: t("rival") });
  const sides = mapped(group({ 0: own, 1: rival }), () => [
    { ...own.read(), characterId: character.id },
    rival.read(),
  ]);
  /** @param {Api.OpposedRollInput} input */
  const odds = (input) =>
    oddsOf(table.client.study("opposedOdds", input), ({ sides: [won, lost], tie }) =>
      figures([character.name, percent(won.probability)], chance("tie", tie), chance("rival", lost)),
    );
  roll(table, "opposedRoll", {
    title: t("opposedRoll"),
    fields: { sides, secret: secrecy() },
    subject: character.id,
    preview: async (input) => (isHidden(table, characterId.read()) ? hint(t("noOdds")) : odds(input)),
  });
}

/**
 * @param {Table} table
 * @param {"meleeOdds" | "shotOdds" | "staffOdds"} name
 * @param {Api.MeleeRollInput} input
 */
async function attackOdds(table, name, input) {
  const hidden = isHidden(table, input.targetId);
  if (hidden && name !== "shotOdds") return hint(t("noOdds"));
  // Nothing of the target's counts towards a shot's hitting, so that much can be asked with no target.
  const answer = await table.client.study(name, hidden ? { ...input, targetId: null } : input);
  if (!answer.odds) return objections(answer.userErrors);
  const { hit, critical, kill, meanWounds } = answer.odds;
  return figures(
    name === "shotOdds" && [t("difficulty"), figure(Number(answer.difficulty))],
    chance("hit", hit),
    chance("critical", critical),
    !hidden && [t("meanWounds"), figure(meanWounds)],
    chance("kill", kill),
  );
}

/** @param {Api.Character} shooter */
function range(shooter) {
  const sizes = /** @type {const} */ (["SMALL", "NORMAL", "LARGE"]).map((value) => ({
    value,
    label: t(value),
  }));
  const last = `metres ${shooter.id}`;
  const distance = number(t("metres"), {
    value: Number(recallForTab(last) ?? USUAL_METRES),
    least: 0,
    decimal: true,
  });
  distance.node.addEventListener("sent", () => rememberForTab(last, distance.read()));
  return {
    distance,
    size: choice(t("size"), sizes, "NORMAL"),
    moving: toggle(t("moving")),
    cover: toggle(t("cover")),
  };
}

/**
 * @param {Table} table
 * @param {Api.Character} character
 * @param {import("./attacks.js").Way} way
 * @param {string} [foeId]
 */
export function attack(table, character, { kind, item }, foeId) {
  const targetId = oneCharacter(table, character, t("target"), {
    chosen: foeId ?? lastFoe(table, character),
    bare: true,
  });
  /** @param {Api.Stat} stat */
  const bare = (stat) => when(targetId.kind, (chosen) => chosen === "bare", usual(table.labelOf(stat)));
  const absorption = bare("ABSORPTION");
  const hold = table.isGm && when(targetId.kind, (chosen) => chosen === "stored", toggle(t("holdWounds")));
  /** @param {"meleeOdds" | "shotOdds" | "staffOdds"} name */
  const shared = (name) => ({
    title: `${t(kind)}: ${item.name}`,
    subject: foeId,
    given: { attackerId: character.id, ...(kind === "STAFF" ? {} : { weapon: item.id }) },
    folded: { modifier: modifier(), hold },
    preview: (/** @type {Api.MeleeRollInput} */ input) => attackOdds(table, name, input),
    after: () => noteFoe(table, character, [targetId.character() ?? character]),
    onward: endingTurn(table, character),
  });

  if (kind === "MELEE") {
    roll(table, "meleeRoll", {
      ...shared("meleeOdds"),
      fields: { targetId, defense: bare("DEFENSE"), absorption },
    });
  } else if (kind === "SHOT") {
    roll(table, "shotRoll", { ...shared("shotOdds"), fields: { targetId, absorption, ...range(character) } });
  } else {
    roll(table, "staffRoll", {
      ...shared("staffOdds"),
      fields: { targetId, power: bare("POWER"), absorption },
    });
  }
}

/**
 * @param {Table} table
 * @param {Api.CastRollInput} input
 */
async function castOdds(table, input) {
  const ids = input.targetIds ?? (input.targetId ? [input.targetId] : []);
  if (ids.some((id) => isHidden(table, id))) return hint(t("noOdds"));
  return oddsOf(table.client.study("castOdds", input), (odds) => [
    !ids.length && hint(t("noTargetChosen")),
    figures(
      chance("success", odds.success),
      chance("resisted", odds.resisted),
      chance("backfire", odds.backfire),
    ),
  ]);
}

/**
 * @param {Table} table
 * @param {Api.Character} character
 * @param {Api.Spell} spell
 * @param {string} [foeId]
 */
export function cast(table, character, spell, foeId) {
  const helps = !spell.damage && Boolean(spell.healing ?? spell.condition?.healing);
  const first = foeId ?? (spell.damage ? lastFoe(table, character) : helps && character.id);
  const targets = someCharacters(table, t("targets"), {
    actor: character,
    helps,
    chosen: first ? [first] : [],
  });
  /** @param {string[]} ids Only the wounds of a single target can be held back. */
  const single = (ids) => ids.length === 1;
  roll(table, "castRoll", {
    title: spell.name,
    about: spellDetail(spell),
    subject: foeId,
    given: { casterId: character.id, spell: spell.id },
    fields: {
      targetIds: mapped(targets, (ids) => (ids.length > 1 ? ids : undefined)),
      willing: when(targets, (ids) => ids.length, toggle(t("willing"), helps)),
    },
    folded: {
      modifier: modifier(),
      difficulty: usual(t("difficulty")),
      hold: table.isGm && when(targets, single, toggle(t("holdWounds"))),
    },
    input: (values) => (single(targets.read()) ? { ...values, targetId: targets.read()[0] } : values),
    preview: (input) => castOdds(table, input),
    after: () => spell.damage && noteFoe(table, character, targets.characters()),
    onward: endingTurn(table, character),
  });
}
