/** What a party does together: rest, stay at an inn, and travel. */

import { t } from "../language.js";
import { ask, roll } from "../screens/actions.js";
import { figures } from "../show/odds.js";
import { isStanding } from "../state/changes.js";
import { LARGEST, number, optionsOf, several } from "../ui/fields.js";
import { live } from "../ui/live.js";
import { button, buttons, panel } from "../ui/parts.js";
import { healingField } from "./choices.js";
import { priceText } from "./numbers.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {import("../ui/fields.js").Option[]} party
 */
function road(table, party) {
  const who = () =>
    several(
      t("who"),
      party,
      party.map(({ value }) => value),
    );

  function rest() {
    const fields = { characterIds: who(), healing: healingField(table, "restHealing") };
    roll(table, "partyRest", { title: t("rest"), submit: t("rest"), fields });
  }

  function inn() {
    const nights = number(t("nights"), { value: 1, least: 1 });
    const fields = { characterIds: who(), nights, healing: healingField(table, "restHealing", true) };
    const price = () => table.state.catalog.find(({ id }) => id === "inn-night")?.price ?? 0;
    const each = () => price() * Math.max(0, Number(nights.read()));
    roll(table, "innStay", {
      title: t("inn"),
      submit: t("pay"),
      fields,
      // While the feed is down, the price on show may be old.
      input: (stay) => ({ ...stay, maxCost: Math.min(each() * fields.characterIds.read().length, LARGEST) }),
      preview: async () => figures([t("aNight"), priceText(price())], [t("eachPays"), priceText(each())]),
    });
  }

  function travel() {
    const distance = number(t("kilometres"), { least: 0, decimal: true });
    ask(table, "partyTravel", { title: t("travel"), fields: { characterIds: who(), distance } });
  }

  const offered = [button(t("rest"), rest), button(t("inn"), inn), table.isGm && button(t("travel"), travel)];
  return panel(t("onTheRoad"), buttons(offered));
}

/** @param {Table} table */
export function partyActions(table) {
  const party = () =>
    optionsOf(table.state.characters.filter((each) => table.controls(each) && !each.npc && isStanding(each)));
  return live(table, party, (options) => options.length > 0 && road(table, options)).node;
}
