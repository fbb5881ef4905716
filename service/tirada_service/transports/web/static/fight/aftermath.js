/** After a fight: the fallen NPCs, to loot and to clear away all at once. */

import { t } from "../language.js";
import { ask } from "../screens/actions.js";
import { atLeastOne, someCharacters } from "../screens/targets.js";
import { h } from "../ui/dom.js";
import { live } from "../ui/live.js";
import { button, buttons, panel } from "../ui/parts.js";
import { counted, kindsOf } from "./kinds.js";
import { encounterOf } from "./turns.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/** As many as one call takes. The rest are offered next. */
const MOST_AT_ONCE = 100;

/** @param {Table} table */
export function aftermath(table) {
  const { hasFallen, loot } = table.game.fight;
  /** @param {AnyCharacter} character */
  const isBody = (character) =>
    character.npc && character.sheet && hasFallen(character) && !encounterOf(table, character.id);
  const bodies = () => (table.plays ? table.state.characters.filter(isBody).slice(0, MOST_AT_ONCE) : []);
  const chooser = (ids = bodies().map(({ id }) => id)) =>
    someCharacters(table, t("theFallen"), { among: ({ id }) => ids.includes(id), chosen: ids });
  async function search() {
    await Promise.all(bodies().map(({ id }) => table.whole(id)));
    loot?.(table, chooser());
  }
  const clear = () =>
    ask(table, "npcArchive", {
      title: t("clearAway"),
      about: t("clearAwayWhy"),
      fields: { characterIds: atLeastOne(chooser()) },
    });
  return live(
    table,
    () => kindsOf(bodies()).map((kind) => (kind.count > 1 ? counted(kind) : kind.model.name)),
    (names) =>
      names.length > 0 &&
      (table.isGm || loot) &&
      panel(
        t("theFallen"),
        h("p", {}, names.join(", ")),
        buttons(
          loot && button(t(table.isGm ? "lootAndClear" : "lootThem"), search, { class: "primary" }),
          table.isGm && button(t("clearAway"), clear),
        ),
      ),
  ).node;
}
