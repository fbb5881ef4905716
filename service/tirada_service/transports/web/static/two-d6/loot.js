/** Looting the dead, and clearing them away in the same go. */

import { t } from "../language.js";
import { tell } from "../screens/actions.js";
import { atLeastOne, oneOf } from "../screens/targets.js";
import { isStanding } from "../state/changes.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, number, toggle } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { hint } from "../ui/parts.js";

/**
 * @import { AnyCharacter, Table } from "../table.js"
 * @typedef {ReturnType<typeof import("../screens/targets.js").someCharacters>} Bodies
 */

/**
 * All that some bodies carry, added up, with how much of each thing to take.
 * @param {AnyCharacter[]} bodies
 */
function shares(bodies) {
  const sheets = bodies.map(({ sheet }) => /** @type {Api.Sheet} */ (sheet));
  /** @type {Map<string, { name: string, units: number }>} */
  const pile = new Map();
  for (const { item, quantity } of sheets.flatMap(({ inventory }) => inventory)) {
    pile.set(item.id, { name: item.name, units: quantity + (pile.get(item.id)?.units ?? 0) });
  }
  pile.set("gold", { name: t("gold"), units: sheets.reduce((sum, { gold }) => sum + gold, 0) });
  const fields = [...pile]
    .filter(([, { units }]) => units)
    .map(([id, { name, units }]) => [id, number(name, { value: units, least: 0, most: units })]);
  return fields.length ? group(Object.fromEntries(fields), { legend: t("whatIsTaken") }) : null;
}

/**
 * What to take, of the bodies that are ticked at the time.
 * @param {Bodies} bodies
 */
function haul(bodies) {
  const node = h("div", { class: "haul" });
  /** @type {ReturnType<typeof shares>} */
  let taken = null;
  let drawnFor = "";
  function draw() {
    if (drawnFor === JSON.stringify(bodies.read())) return;
    drawnFor = JSON.stringify(bodies.read());
    taken = shares(bodies.characters());
    fill(node, taken?.node ?? hint(t("nothingToLoot")));
  }
  bodies.node.addEventListener("input", draw);
  draw();
  return field(node, () => {
    const { gold = 0, ...units } = /** @type {Record<string, number>} */ (taken?.read() ?? {});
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
  const [taken, clear] = [haul(bodies), table.isGm ? toggle(t("thenClearAway"), true) : undefined];

  function send() {
    const [sourceIds, goods, archive] = [bodies.read(), taken.read(), clear?.read()];
    return archive && !goods.gold && !goods.items.length
      ? table.act("npcArchive", { characterIds: sourceIds })
      : table.act("lootCollect", { characterId: characterId.read(), sourceIds, ...goods, archive });
  }

  const node = form({
    body: group({ characterId, taken, clear, sourceIds: atLeastOne(bodies) }),
    submit: t("lootThem"),
    send,
    done(report) {
      dialog.close();
      tell(report);
    },
  });
  const dialog = openDialog(t("lootThem"), node);
}
