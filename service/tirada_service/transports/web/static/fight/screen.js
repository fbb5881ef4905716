/** A fight on one screen: the round, whose turn it is, what they can do, and everyone in order. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { setCondition } from "../screens/conditions.js";
import { atLeastOne, someCharacters } from "../screens/targets.js";
import { isStanding } from "../state/changes.js";
import { h } from "../ui/dom.js";
import { arranger, keepingFocus } from "../ui/keyed.js";
import { button, buttons } from "../ui/parts.js";
import { aftermath } from "./aftermath.js";
import { addCombatants } from "./joining.js";
import { movesPanel } from "./moves.js";
import { order } from "./order.js";
import { setup } from "./setup.js";
import { turnBar } from "./turn-bar.js";
import { encounterOf } from "./turns.js";

/** @import { Table } from "../table.js" */

const ANOTHER = "new";

/**
 * The fight that the address names, else that of one of the viewer's characters, else the first.
 * @param {Table} table
 * @param {string} [id]
 */
function shown(table, id) {
  const { encounters, characters } = table.state;
  if (id === ANOTHER && table.isGm) return undefined;
  const own = characters.filter(({ mine }) => mine).flatMap((each) => encounterOf(table, each.id) ?? []);
  return encounters.find((each) => each.id === id) ?? own[0] ?? encounters[0];
}

/**
 * @param {Table} table
 * @param {() => Api.Encounter} encounter As it is now.
 */
function gmTools(table, encounter) {
  /** @param {import("../table.js").AnyCharacter} character */
  const fights = (character) =>
    isStanding(character) && encounterOf(table, character.id)?.id === encounter().id;
  const end = () =>
    ask(table, "encounterEnd", {
      title: t("endFight"),
      about: t("endFightWhy"),
      given: { encounterId: encounter().id },
    });
  return h(
    "div",
    { class: "tools" },
    button(t("addCombatants"), () => addCombatants(table, encounter().id)),
    button(t("condition"), () =>
      setCondition(table, atLeastOne(someCharacters(table, t("who"), { among: fights }))),
    ),
    button(t("hazard"), () => table.game.fight.hazard(table, fights)),
    button(t("endFight"), end),
  );
}

/**
 * @param {Table} table
 * @param {Api.Encounter} encounter
 * @param {HTMLElement} refuge
 */
function running(table, encounter, refuge) {
  const [bar, moves, list] = [turnBar(table), movesPanel(table), order(table)];
  const node = h(
    "div",
    { class: "fight" },
    bar.node,
    moves.node,
    table.isGm && gmTools(table, () => encounter),
    list.node,
  );

  function draw() {
    keepingFocus(node, refuge, () => {
      bar.update(encounter);
      list.update(encounter, moves.update(encounter, draw));
    });
  }

  table.watch(node, () => {
    encounter = table.state.encounters.find(({ id }) => id === encounter.id) ?? encounter;
    draw();
  });
  draw();
  return node;
}

/**
 * Links to the other fights, and for a GM to a new one.
 * @param {Table} table
 * @param {Api.Encounter[]} others
 * @param {boolean} another
 */
const elsewhere = (table, others, another) =>
  buttons(
    others.map(({ id, name, combatants }) =>
      h(
        "a",
        { class: "button", href: table.link("fight", id) },
        name ?? t("fightOf", { n: combatants.length }),
      ),
    ),
    another && h("a", { class: "button quiet", href: table.link("fight", ANOTHER) }, t("anotherFight")),
  );

/**
 * @param {Table} table
 * @param {string} [id] A fight's.
 */
export function fightScreen(table, id) {
  const title = h("h2", { tabindex: -1 });
  const body = h("div", { class: "fight" });
  const arrange = arranger(body);
  const node = h("div", { class: "fight" }, title, body);
  const trap = () => table.game.fight.hazard(table, isStanding);
  const peace = () => h("p", { class: "empty" }, t("noFight"));

  /** @param {string} encounterId */
  const started = (encounterId) => (id ? location.replace(table.link("fight", encounterId)) : scrollTo(0, 0));

  function update() {
    const encounter = shown(table, id);
    const others = table.state.encounters.filter((each) => each.id !== encounter?.id);
    const scene = encounter
      ? [{ key: encounter.id, print: null, draw: () => running(table, encounter, title) }]
      : [
          { key: "aftermath", print: null, draw: () => aftermath(table) },
          { key: "setup", print: null, draw: () => (table.isGm ? setup(table, started) : peace()) },
          { key: "hazard", print: null, draw: () => buttons(table.isGm && button(t("hazard"), trap)) },
        ];
    const another = table.isGm && Boolean(encounter);
    const links = {
      key: "links",
      print: [another, others.map((each) => [each.id, each.combatants.length])],
      draw: () => elsewhere(table, others, another),
    };
    title.textContent = encounter?.name ?? t("fight");
    keepingFocus(node, title, () => arrange([...scene, links]));
  }

  table.watch(node, update);
  update();
  return node;
}
