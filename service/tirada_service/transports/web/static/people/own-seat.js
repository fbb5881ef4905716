/** What any member may do about itself. */

import { t } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { button, buttons, hint } from "../ui/parts.js";
import { rename } from "./members.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function ownSeat(table) {
  const { label, role } = table.state.viewer;
  openDialog(label, hint(t(role)), buttons(button(t("rename"), () => rename(table, table.seat.id, label))));
}
