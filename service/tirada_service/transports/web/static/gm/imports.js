/** Bringing in a character that was exported from any campaign of the same game. */

import { t } from "../language.js";
import { tell } from "../screens/actions.js";
import { openDialog } from "../ui/dialog.js";
import { fileField } from "../ui/file-field.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { hint } from "../ui/parts.js";

/** @param {import("../table.js").Table} table */
export function importCharacter(table) {
  const file = fileField(t("exportedFile"), ".json");
  const node = form({
    body: group({ file }),
    submit: t("import"),
    draft: "characterImport",
    send: async () => table.client.upload("characterImport", await file.read()),
    done(report) {
      tell(report);
      location.hash = table.link("sheet", String(report.characterId));
    },
  });
  openDialog(t("importCharacter"), hint(t("importCharacterWhy")), node);
}
