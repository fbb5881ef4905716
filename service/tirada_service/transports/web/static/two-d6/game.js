/** The 2d6 game, as the shared screens see it. */

import { t } from "../language.js";
import { number, text, toggle } from "../ui/fields.js";
import { catalogPanel, effectsField, spellsPanel } from "./catalog.js";
import { creation, newNpc } from "./creation.js";
import { fight } from "./fighting.js";
import { glance } from "./numbers.js";
import { editStory, sheet } from "./sheet.js";
import { shop } from "./shop.js";
import { partyActions } from "./upkeep.js";

/** @type {import("../games.js").Game} */
export const twoD6 = {
  glance: ({ sheet }, table) => glance(table, /** @type {Api.Sheet} */ (sheet)),
  sheet,
  editor: { label: "nameAndStory", open: editStory },
  creation,
  newNpc,
  fight,
  shop,
  partyActions,
  gmPanels: (table) => [spellsPanel(table), catalogPanel(table)],
  conditionFields: (table, { condition }) => ({ effects: effectsField(table, condition?.effects) }),
  houseRules(rules) {
    const dice = /** @type {const} */ ({ kind: "dice", optional: true });
    return {
      allowOverload: toggle(t("allowOverload"), rules.allowOverload),
      shotModifiersStack: toggle(t("shotModifiersStack"), rules.shotModifiersStack),
      criticalDoublesDamage: toggle(t("criticalDoublesDamage"), rules.criticalDoublesDamage),
      trackAmmunition: toggle(t("trackAmmunition"), rules.trackAmmunition),
      sellPercent: number(t("sellPercent"), { value: rules.sellPercent, least: 0, most: 100 }),
      restHealing: text(t("restHealing"), { ...dice, value: rules.restHealing }),
      herbHealing: text(t("herbHealing"), { ...dice, value: rules.herbHealing }),
    };
  },
};
