/** Before a fight: who is in it, and in what order. */

import { t } from "../language.js";
import { ask, tell } from "../screens/actions.js";
import { atLeastOne, oneOf, someCharacters } from "../screens/targets.js";
import { choice, number, text } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group, when } from "../ui/groups.js";
import { ownDice } from "../ui/own-dice.js";
import { button, buttons, panel } from "../ui/parts.js";
import { entranceField, isFree } from "./joining.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {AnyCharacter[]} chosen
 * @param {(report: Api.EventPayload) => void} after
 */
function copyOne(table, chosen, after) {
  const npcs = table.state.characters.filter(({ npc }) => npc);
  ask(table, "characterCopy", {
    title: t("copyAnNpc"),
    submit: t("makeCopies"),
    fields: {
      characterId: oneOf(t("name"), npcs, chosen.filter(({ npc }) => npc).at(-1)?.id),
      count: number(t("howMany"), { value: 1, least: 1 }),
    },
    after,
  });
}

/**
 * @param {Table} table
 * @param {(encounterId: string) => void} started
 */
export function setup(table, started) {
  const party = table.state.characters.filter(({ side }) => side === "PARTY").map(({ id }) => id);
  const fighters = someCharacters(table, t("whoFights"), { among: isFree(table), chosen: party });
  const order = choice(t("turnOrder"), [
    { value: "ROLLED", label: t("rollInitiative") },
    { value: "AS_GIVEN", label: t("asListed") },
  ]);

  /** @param {Api.EventPayload} report */
  const tickTheNew = ({ event }) => fighters.tick(event?.characterIds ?? []);
  const { simulate } = table.game.fight;
  fighters.node.append(
    buttons(
      button(t("newNpc"), () => table.game.newNpc(table, tickTheNew)),
      button(t("copyAnNpc"), () => copyOne(table, fighters.characters(), tickTheNew)),
      simulate && button(t("howHard"), () => simulate(table, fighters.characters()), { class: "accent" }),
    ),
  );

  /** As the list shows them, with the party first. */
  const listed = () => fighters.characters().sort((a, b) => Number(a.npc) - Number(b.npc));
  const node = form({
    body: group(
      { characterIds: atLeastOne(fighters), reveal: entranceField(), order },
      {
        folded: {
          name: text(t("fightName"), { optional: true }),
          dice: when(order, (chosen) => chosen === "ROLLED", ownDice(table)),
        },
      },
    ),
    submit: t("startFight"),
    draft: "encounterStart",
    send: (input) => table.act("encounterStart", { ...input, characterIds: listed().map(({ id }) => id) }),
    done(report) {
      tell(report);
      started(String(report.encounter?.id));
    },
  });
  return panel(t("newFight"), node);
}
