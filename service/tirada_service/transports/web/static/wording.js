/** All that the page says, one file to a subject. Names of stats, classes and items come from the API. */

import { CHARACTERS } from "./wording/characters.js";
import { CONDITIONS } from "./wording/conditions.js";
import { D12 } from "./wording/d12.js";
import { EQUIPMENT } from "./wording/equipment.js";
import { ERASING } from "./wording/erasing.js";
import { FIGHT } from "./wording/fight.js";
import { FILES } from "./wording/files.js";
import { FORMS } from "./wording/forms.js";
import { GM } from "./wording/gm.js";
import { HOME } from "./wording/home.js";
import { MEMBERS } from "./wording/members.js";
import { ROLLS } from "./wording/rolls.js";
import { TABLE } from "./wording/table.js";
import { TROUBLE } from "./wording/trouble.js";
import { WEBHOOKS } from "./wording/webhooks.js";

/** @typedef {Record<string, [es: string, en: string]>} Phrases */

export const WORDING = {
  ...CHARACTERS,
  ...CONDITIONS,
  ...D12,
  ...EQUIPMENT,
  ...ERASING,
  ...FIGHT,
  ...FILES,
  ...FORMS,
  ...GM,
  ...HOME,
  ...MEMBERS,
  ...ROLLS,
  ...TABLE,
  ...TROUBLE,
  ...WEBHOOKS,
};
