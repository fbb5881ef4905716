/** A sheet of the d12 game. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { recipient } from "../screens/targets.js";
import { h } from "../ui/dom.js";
import { number, select, text } from "../ui/fields.js";
import { button, buttons, dotted, gauge, line, list, panel } from "../ui/parts.js";
import { adjustCounter, countersOf, purseField, signedAmount } from "./counters.js";
import { damageRoll, giftRoll, magicRoll, skillRoll } from "./rolls.js";

/**
 * @import { Table } from "../table.js"
 * @typedef {Api.D12Character & { sheet: Api.D12Sheet }} Shown A character whose sheet the viewer may see.
 */

/**
 * @param {Table} table
 * @param {Shown} character
 */
function counters(table, character) {
  const gauges = countersOf(character).map(({ name, value, maximum }) =>
    table.controls(character)
      ? button(gauge(name, value, maximum), () => adjustCounter(table, character, name))
      : gauge(name, value, maximum),
  );
  return gauges.length > 0 && panel(t("counters"), h("div", { class: "gauges" }, gauges));
}

/**
 * @param {Table} table
 * @param {Shown} character
 * @param {"attribute" | "skill"} kind
 */
function ratings(table, character, kind) {
  const entries = character.sheet[`${kind}s`].map(({ name, circles }) => {
    const marks = Array.from({ length: circles }, () => h("i"));
    const content = [h("span", {}, name), " ", h("span", { class: "circles" }, marks), h("b", {}, circles)];
    return table.controls(character)
      ? button(content, () => skillRoll(table, character, { [kind]: name }))
      : h("div", {}, content);
  });
  return entries.length > 0 && panel(t(`${kind}s`), h("div", { class: "ratings" }, entries));
}

/**
 * A list of things that are each rolled with a button.
 * @template {{ name: string }} T
 * @param {Table} table
 * @param {Shown} character
 * @param {T[]} things
 * @param {object} how
 * @param {string} how.title
 * @param {string} how.verb
 * @param {(thing: T) => string} how.detail
 * @param {(table: Table, character: Shown, thing: T) => void} how.roll
 */
function rollable(table, character, things, { title, verb, detail, roll }) {
  const lines = things.map((thing) => {
    const attributes = { class: "accent", "aria-label": `${verb}: ${thing.name}` };
    return line(
      thing.name,
      detail(thing),
      table.controls(character) && button(verb, () => roll(table, character, thing), attributes),
    );
  });
  return lines.length > 0 && panel(title, list(lines));
}

/** @param {Api.Gift} gift */
const giftDetail = ({ roll, target, damage, healing, description }) =>
  dotted(
    roll && (target === null ? roll : `${roll} ${t("against", { n: target })}`),
    damage && `${t("damage")} ${damage}`,
    healing && `${t("healing")} ${healing}`,
    description,
  );

/**
 * What can be handed over: items, and any counter but health. Each value is its part of the input, as JSON.
 * @param {Api.D12Sheet} sheet
 */
const belongings = ({ items, counters, healthCounter }) => [
  ...items.map(({ name }) => ({ value: JSON.stringify({ item: name }), label: name })),
  ...counters
    .filter(({ name }) => name !== healthCounter)
    .map(({ name }) => ({ value: JSON.stringify({ counter: name }), label: name })),
];

/**
 * @param {Table} table
 * @param {Shown} character
 */
function possessions(table, character) {
  const { items } = character.sheet;
  const purses = countersOf(character);
  const acts = table.controls(character);
  const given = { characterId: character.id };
  const quantity = () => number(t("quantity"), { value: 1, least: 1 });
  /** @param {string} item */
  const adjust = (item) =>
    ask(table, "d12ItemAdjust", {
      title: item,
      submit: t("save"),
      given: { ...given, item },
      fields: { amount: signedAmount() },
    });
  const gain = () =>
    ask(table, "d12ItemAdjust", {
      title: t("newItem"),
      submit: t("save"),
      given,
      fields: { item: text(t("name")), amount: quantity() },
    });
  function buy() {
    const fields = {
      item: text(t("item")),
      quantity: quantity(),
      price: number(t("cost"), { least: 0 }),
      counter: purseField(table, purses),
    };
    ask(table, "d12ItemBuy", { title: t("buy"), given, fields });
  }
  const offered = belongings(character.sheet);
  const give = () =>
    ask(table, "d12ItemTransfer", {
      title: t("give"),
      given,
      fields: {
        item: select(t("whatIsGiven"), offered),
        targetId: recipient(table, character),
        quantity: quantity(),
      },
      input: ({ item, ...rest }) => ({ ...JSON.parse(String(item)), ...rest }),
    });

  const lines = items.map(({ name, quantity }) =>
    line(
      [name, quantity > 1 && ` × ${quantity}`],
      null,
      acts && button("···", () => adjust(name), { "aria-label": t("moreFor", { what: name }) }),
    ),
  );
  return panel(
    t("items"),
    list(lines, t("carriesNothing")),
    acts &&
      buttons(
        button(t("newItem"), gain),
        purses.length > 0 && button(t("buy"), buy),
        offered.length > 0 && button(t("give"), give),
      ),
  );
}

/** @type {import("../games.js").Game["sheet"]} */
export function sheet(table, anyone) {
  const character = /** @type {Shown} */ (anyone);
  const { traits, gifts, weapons } = character.sheet;
  return [
    counters(table, character),
    h("div", { class: "pair" }, ratings(table, character, "attribute"), ratings(table, character, "skill")),
    rollable(table, character, traits, {
      title: t("traits"),
      verb: t("cast"),
      detail: ({ tags }) => dotted(...tags),
      roll: magicRoll,
    }),
    rollable(table, character, gifts, {
      title: t("gifts"),
      verb: t("use"),
      detail: giftDetail,
      roll: giftRoll,
    }),
    rollable(table, character, weapons, {
      title: t("WEAPONS"),
      verb: t("damage"),
      detail: ({ damage }) => damage,
      roll: damageRoll,
    }),
    possessions(table, character),
  ];
}
