/** Fields that choose characters: a roll's target, or several. A search finds those that the party does not list. */

import { asFailure } from "../api/transport.js";
import { areFoes, encounterOf } from "../fight/turns.js";
import { folded, t } from "../language.js";
import { isStanding } from "../state/changes.js";
import { fill, h } from "../ui/dom.js";
import { announce, field, labelled, optionsOf, select, showFault, Unreadable } from "../ui/fields.js";
import { arranger } from "../ui/keyed.js";
import { button, hint, searchBox } from "../ui/parts.js";

/**
 * @import { AnyCharacter, Table } from "../table.js"
 * @typedef {(character: AnyCharacter) => unknown} Test
 */

/** With fewer, a search box is only in the way. */
export const WORTH_SEARCHING = 12;
const TYPING_PAUSE_MS = 250;
const NO_SHEET = "none";
/** On a phone, a closed list cuts off the end of a longer name, and with it the number that tells copies apart. */
const LETTERS_THAT_FIT = 18;

/**
 * Characters under headings: for someone who acts, those of its fight before the rest.
 * @param {Table} table
 * @param {AnyCharacter[]} characters
 * @param {AnyCharacter} [actor]
 * @param {boolean} [helps] Whether its own side comes before its foes.
 */
function grouped(table, characters, actor, helps) {
  const fight = actor && encounterOf(table, actor.id);
  const fighting = fight && new Set(fight.combatants.map(({ characterId }) => characterId));
  /** @param {AnyCharacter} character */
  function heading(character) {
    if (!actor) return character.npc ? "npcs" : "party";
    if (fighting && !fighting.has(character.id)) return "outsideTheFight";
    return areFoes(table, actor, character) ? "foes" : "allies";
  }
  /** @type {("allies" | "foes")[]} */
  const sides = helps ? ["allies", "foes"] : ["foes", "allies"];
  return /** @type {const} */ (["party", "npcs", ...sides, "outsideTheFight"])
    .map((phrase) => ({ title: t(phrase), members: characters.filter((each) => heading(each) === phrase) }))
    .filter(({ members }) => members.length);
}

/**
 * A search box, and the characters that it lets through.
 * @param {Table} table
 * @param {Test} among
 * @param {() => void} changed
 */
function finder(table, among, changed) {
  const box = searchBox(t("searchByName"));
  const all = () => table.state.characters.filter(among);

  /** @param {string} search */
  async function askTheServer(search) {
    if (search !== box.value.trim()) return;
    try {
      await table.search(search);
      changed();
    } catch (error) {
      showFault(box.parentElement ?? box, asFailure(error).message);
    }
  }

  box.hidden = table.state.complete && all().length <= WORTH_SEARCHING;
  box.addEventListener("input", () => {
    changed();
    if (box.value.trim() && !table.state.complete)
      setTimeout(askTheServer, TYPING_PAUSE_MS, box.value.trim());
  });
  // Enter would send the form.
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  /** @param {AnyCharacter} character */
  const matches = ({ name }) => folded(name).includes(folded(box.value));
  return { box, all, matches };
}

/**
 * Repeats a long name under the list that it was chosen from.
 * @param {HTMLElement} node The field's.
 * @param {() => AnyCharacter | undefined} character
 */
function nameInFull(node, character) {
  const inFull = node.appendChild(h("small", { "aria-hidden": "true" }));
  function spellOut() {
    inFull.textContent = character()?.name ?? "";
    inFull.hidden = inFull.textContent.length <= LETTERS_THAT_FIT;
  }
  node.addEventListener("input", spellOut);
  spellOut();
}

/**
 * One of these characters, by default the first.
 * @param {string} label
 * @param {AnyCharacter[]} characters
 * @param {string} [chosen]
 */
export function oneOf(label, characters, chosen) {
  const one = select(label, optionsOf(characters), chosen);
  nameInFull(one.node, () => characters.find(({ id }) => id === one.read()));
  return one;
}

/**
 * One character that an actor does something to. It begins with nobody, unless one is `chosen`.
 * @param {Table} table
 * @param {AnyCharacter} actor
 * @param {string} label
 * @param {object} [options]
 * @param {string} [options.chosen]
 * @param {boolean} [options.self] Whether it may be the actor.
 * @param {boolean} [options.bare] Whether it may be someone with no sheet.
 * @param {boolean} [options.helps] Whether it is a kindness, and so more likely for the actor's own side.
 */
export function oneCharacter(table, actor, label, { chosen, self, bare, helps } = {}) {
  const control = h("select");
  const { box, all, matches } = finder(
    table,
    (each) => (self || each.id !== actor.id) && isStanding(each),
    narrow,
  );
  const node = labelled(label, control, undefined, h("div", { class: "seek" }, control, box));
  const character = () => all().find(({ id }) => id === control.value);

  /** @param {string} value */
  function draw(value) {
    const offered = all().filter((each) => each.id === value || matches(each));
    const groups = grouped(table, offered, actor, helps).map(({ title, members }) =>
      h(
        "optgroup",
        { label: title },
        members.map(({ id, name }) => new Option(name, id)),
      ),
    );
    fill(control, new Option(t("chooseSomeone"), ""), groups, bare && new Option(t("noSheet"), NO_SHEET));
    control.value = value;
    if (control.selectedIndex < 0) control.value = "";
  }

  /** A search that leaves one chooses it. */
  function narrow() {
    const left = all().filter(matches);
    draw(box.value.trim() && left.length === 1 ? left[0].id : control.value);
    announce(control);
  }

  function read() {
    if (!control.value) throw new Unreadable(node, t("needsSomeone"));
    return control.value === NO_SHEET ? undefined : control.value;
  }

  draw(chosen ?? (all().length || !table.state.complete ? "" : NO_SHEET));
  nameInFull(node, character);
  return {
    ...field(node, read),
    character,
    /** For the fields that depend on it, and are read while nobody is chosen too. */
    kind: field(node, () => (control.value === NO_SHEET ? "bare" : control.value && "stored")),
  };
}

/**
 * Any number of characters. The list follows the campaign, and whoever is ticked stays on show in a search.
 * @param {Table} table
 * @param {string} legend
 * @param {{ actor?: AnyCharacter, helps?: boolean, among?: Test, chosen?: string[] }} [options]
 */
export function someCharacters(table, legend, { actor, helps, among = isStanding, chosen = [] } = {}) {
  const ticked = new Set(chosen);
  const { box, all, matches } = finder(table, among, draw);
  const list = h("div", { class: "chips cast" });
  const arrange = arranger(list);
  const node = h("fieldset", { class: "field" }, h("legend", {}, legend), box, list);
  const characters = () => all().filter(({ id }) => ticked.has(id));

  /** @type {(ids: string[], on?: boolean) => void} */
  function tick(ids, on = true) {
    for (const id of ids) on ? ticked.add(id) : ticked.delete(id);
    for (const control of list.querySelectorAll("input")) control.checked = ticked.has(control.value);
    announce(node);
  }

  /** @param {AnyCharacter} character */
  function chip({ id, name }) {
    const control = h("input", { type: "checkbox", value: id, checked: ticked.has(id) });
    control.addEventListener("input", () => (control.checked ? ticked.add(id) : ticked.delete(id)));
    return h("label", { class: "chip" }, control, h("span", {}, name));
  }

  /** @type {(title: string, ids: string[]) => HTMLElement} */
  function heading(title, ids) {
    const flip = () => tick(ids, !ids.every((id) => ticked.has(id)));
    const name = `${t("allOrNone")}: ${title}`;
    return h(
      "p",
      {},
      title,
      ids.length > 1 && button(t("allOrNone"), flip, { class: "quiet", "aria-label": name }),
    );
  }

  function draw() {
    const offered = all().filter((each) => ticked.has(each.id) || matches(each));
    const parts = grouped(table, offered, actor, helps).flatMap(({ title, members }) => {
      const ids = members.filter(matches).map(({ id }) => id);
      return [
        { key: title, print: ids, draw: () => heading(title, ids) },
        ...members.map((each) => ({ key: each.id, print: each.name, draw: () => chip(each) })),
      ];
    });
    box.hidden &&= all().length <= WORTH_SEARCHING;
    arrange(parts.length ? parts : [{ key: "", print: null, draw: () => hint(t("nothingFound")) }]);
  }

  table.watch(node, draw);
  draw();
  // In a dialog the list scrolls, and whoever begins ticked must not be out of sight.
  requestAnimationFrame(() => {
    const first = list.querySelector(":checked")?.parentElement;
    if (first && first.offsetTop + first.offsetHeight > list.clientHeight)
      list.scrollTop = first.offsetTop - first.offsetHeight;
  });
  return { ...field(node, () => characters().map(({ id }) => id)), characters, tick };
}

/**
 * The same field, which cannot be sent with nobody ticked.
 * @param {ReturnType<typeof someCharacters>} some
 */
export const atLeastOne = (some) => ({
  ...some,
  read() {
    if (!some.read().length) throw new Unreadable(some.node, t("needsSomeone"));
    return some.read();
  },
});

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export const othersThan = (table, { id }) =>
  table.state.characters.filter((each) => each.id !== id && isStanding(each));

/**
 * Who is given something. It begins with someone of the giver's side.
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export function recipient(table, character) {
  const ally = othersThan(table, character).find((each) => !areFoes(table, character, each));
  return oneCharacter(table, character, t("to"), { chosen: ally?.id, helps: true });
}
