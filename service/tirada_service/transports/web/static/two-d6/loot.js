/** Looting the dead, and clearing them away in the same go. */

import { figure, t } from "../language.js";
import { tell } from "../screens/actions.js";
import { atLeastOne, oneOf } from "../screens/targets.js";
import { isStanding } from "../state/changes.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, number, toggle } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { follow } from "../ui/live.js";
import { hint } from "../ui/parts.js";

/**
 * @import { AnyCharacter, Table } from "../table.js"
 * @typedef {ReturnType<typeof import("../screens/targets.js").someCharacters>} Bodies
 */

/**
 * All that some bodies carry, added up.
 * @param {Api.Sheet[]} sheets
 */
function pileOf(sheets) {
  /** @type {Map<string, { name: string, units: number }>} */
  const pile = new Map();
  for (const { item, quantity } of sheets.flatMap(({ inventory }) => inventory)) {
    pile.set(item.id, { name: item.name, units: quantity + (pile.get(item.id)?.units ?? 0) });
  }
  pile.set("gold", { name: t("gold"), units: sheets.reduce((sum, { gold }) => sum + gold, 0) });
  return [...pile].filter(([, { units }]) => units);
}

/**
 * What to take, of the bodies that are ticked at the time: all of each thing, unless an amount has been typed.
 * @param {Table} table
 * @param {Bodies} bodies They all begin ticked, and whole.
 */
function haul(table, bodies) {
  const node = h("div", { class: "haul" });
  const ids = bodies.read();
  /** @type {(AnyCharacter | null)[]} */
  let known = bodies.characters();
  /** @type {Map<string, string>} */
  const typed = new Map();
  let taken = group({});

  /** @param {ReturnType<typeof pileOf>[number]} thing */
  function share([id, { name, units }]) {
    const amount = number(name, {
      value: units,
      least: 0,
      most: units,
      hint: t("outOfUnits", { n: figure(units) }),
    });
    const { control } = amount;
    control.value = typed.get(id) ?? control.value;
    control.toggleAttribute("data-derived", !typed.has(id));
    control.addEventListener("input", () => {
      typed.set(id, control.value);
      control.removeAttribute("data-derived");
    });
    return [id, amount];
  }

  function draw() {
    const ticked = known.flatMap((body) =>
      body?.sheet && bodies.read().includes(body.id) ? body.sheet : [],
    );
    const pile = pileOf(/** @type {Api.Sheet[]} */ (ticked));
    taken = group(Object.fromEntries(pile.map(share)), { legend: t("whatIsTaken") });
    fill(node, pile.length ? taken.node : hint(t("nothingToLoot")));
  }

  bodies.node.addEventListener("input", draw);
  follow(
    table,
    node,
    () => Promise.all(ids.map((id) => table.whole(id))),
    (now) => {
      known = now;
      draw();
    },
  );
  draw();
  return field(node, () => {
    const { gold = 0, ...units } = /** @type {Record<string, number>} */ (taken.read());
    const items = Object.entries(units).flatMap(([item, quantity]) => (quantity ? { item, quantity } : []));
    return { gold, items };
  });
}

/**
 * @param {Table} table
 * @param {Bodies} bodies
 */
export function loot(table, bodies) {
  const able = table.state.characters.filter((each) => table.controls(each) && isStanding(each));
  able.sort((a, b) => Number(a.npc) - Number(b.npc));
  const characterId = oneOf(t("whoTakesIt"), able);
  const [taken, clear] = [haul(table, bodies), table.isGm ? toggle(t("thenClearAway"), true) : undefined];

  function send() {
    const [sourceIds, goods, archive] = [bodies.read(), taken.read(), clear?.read()];
    return archive && !goods.gold && !goods.items.length
      ? table.act("npcArchive", { characterIds: sourceIds })
      : table.act("lootCollect", { characterId: characterId.read(), sourceIds, ...goods, archive });
  }

  const node = form({
    body: group({ characterId, taken, clear, sourceIds: atLeastOne(bodies) }),
    submit: t("lootThem"),
    draft: ["loot", bodies.read()],
    send,
    done(report) {
      dialog.close();
      tell(report);
    },
  });
  const dialog = openDialog(t("lootThem"), node);
}
