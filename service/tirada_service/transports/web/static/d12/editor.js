/** Writing a sheet of the d12 game, whose attributes, skills and counters are the table's own to name. */

import { t } from "../language.js";
import { ask, tell } from "../screens/actions.js";
import { edit, readCharacter } from "../screens/editing.js";
import { descriptionField, number, text, toggle } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group, mapped, rows } from "../ui/groups.js";

/** @import { Table } from "../table.js" */

/** @param {{ name: string }} [entry] */
const named = (entry) => text(t("name"), { value: entry?.name });

/** @type {(label: string, value?: string | null) => import("../ui/fields.js").Field} */
const optionalDice = (label, value) => text(label, { value, kind: "dice", optional: true, narrow: true });

/** @param {Api.Rating} [rating] */
const ratingRow = (rating) =>
  group({ name: named(rating), circles: number(t("circles"), { value: rating?.circles ?? 1, least: 0 }) });

/** @param {Api.Trait} [trait] */
function traitRow(trait) {
  const typed = text(t("tags"), { value: trait?.tags.join("\n"), hint: t("tagsHint"), kind: "prose" });
  const split = (/** @type {string | null | undefined} */ lines) =>
    (lines ?? "")
      .split("\n")
      .flatMap((line) => (trait?.tags.includes(line) ? line : line.split(/[,;]/))) // An app may have stored one so.
      .map((tag) => tag.trim())
      .filter(Boolean);
  return group({ name: named(trait), tags: mapped(typed, split) });
}

/** @param {Api.Gift} [gift] */
const giftRow = (gift) =>
  group({
    name: named(gift),
    roll: optionalDice(t("dice"), gift?.roll),
    target: number(t("toReach"), { value: gift?.target, least: 0, optional: true }),
    damage: optionalDice(t("damage"), gift?.damage),
    healing: optionalDice(t("healing"), gift?.healing),
    description: descriptionField(gift?.description),
  });

/** @param {Api.Weapon} [weapon] */
const weaponRow = (weapon) =>
  group({
    name: named(weapon),
    damage: text(t("damage"), { value: weapon?.damage, kind: "dice", example: "1d6" }),
  });

/** @param {Api.Possession} [item] */
const itemRow = (item) =>
  group({ name: named(item), quantity: number(t("quantity"), { value: item?.quantity ?? 1, least: 1 }) });

/** @param {Api.Counter} [counter] */
function counterRow(counter) {
  const name = text(t("name"), { value: counter?.name, example: t("counterExample") });
  const maximum = number(t("maximum"), { value: counter?.maximum, least: 0, optional: true });
  const value = number(t("value"), { value: counter?.value, least: 0, optional: true });
  const fromTheTop = () => value.control.setAttribute("placeholder", maximum.control.value.trim() || "0");
  maximum.node.addEventListener("input", fromTheTop);
  fromTheTop();
  return group({ name, maximum, value: mapped(value, (typed) => typed ?? maximum.read() ?? 0) });
}

/** @param {Api.D12Sheet & Pick<Api.D12Character, "name" | "description">} [sheet] */
function sheetFields(sheet) {
  return {
    name: text(t("characterName"), { value: sheet?.name }),
    description: descriptionField(sheet?.description),
    attributes: rows(t("attributes"), t("attribute"), ratingRow, sheet?.attributes),
    skills: rows(t("skills"), t("skill"), ratingRow, sheet?.skills),
    traits: rows(t("traits"), t("trait"), traitRow, sheet?.traits),
    gifts: rows(t("gifts"), t("gift"), giftRow, sheet?.gifts),
    weapons: rows(t("WEAPONS"), t("weapon"), weaponRow, sheet?.weapons),
    items: rows(t("items"), t("item"), itemRow, sheet?.items),
    counters: rows(t("counters"), t("counter"), counterRow, sheet?.counters, { ordered: true }),
    healthCounter: text(t("healthCounter"), {
      value: sheet?.healthCounter,
      optional: true,
      hint: t("blankForUsual"),
    }),
  };
}

/** @param {Table} table */
export const creation = (table) =>
  form({
    body: group(sheetFields()),
    submit: t("create"),
    draft: "creation",
    send: (input) => table.act("d12CharacterCreate", input),
    done(created) {
      const id = String(created.character?.id);
      tell(created);
      table.note({ characterId: id });
      location.replace(table.link("sheet", id));
    },
  });

/** @type {import("../games.js").Game["newNpc"]} */
export function newNpc(table, after) {
  const fields = {
    ...sheetFields(),
    count: number(t("howMany"), { value: 1, least: 1 }),
    hidden: toggle(t("keepHidden"), true),
  };
  ask(table, "d12NpcCreate", {
    title: t("newNpc"),
    submit: t("create"),
    fields,
    after,
  });
}

/**
 * @param {Table} table
 * @param {{ id: string }} character
 */
export const editSheet = (table, { id }) =>
  edit(table, "d12CharacterEdit", {
    title: t("editSheet"),
    given: { characterId: id },
    async read() {
      const { sheet, ...character } = /** @type {import("./sheet.js").Shown} */ (
        await readCharacter(table, id)
      );
      return { ...character, ...sheet };
    },
    fields: sheetFields,
  });
