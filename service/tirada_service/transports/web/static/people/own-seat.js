/** What any member may do about itself. */

import { t } from "../language.js";
import { forgetSeat } from "../memory.js";
import { confirm } from "../screens/confirming.js";
import { openDialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { button, buttons, hint } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { rename } from "./members.js";

/** @import { Table } from "../table.js" */

/** @param {import("../memory.js").Seat} seat One that its member has left. */
export function giveUpSeat({ id, campaign }) {
  forgetSeat(id);
  toast(t("youHaveLeft", { campaign }));
  location.replace("#/");
}

/** @param {Table} table */
const leave = (table) =>
  confirm(t("leaveTable"), {
    about: t(table.isGm ? "leaveAsGmWhy" : "leaveWhy"),
    submit: t("leaveTable"),
    fields: { erase: toggle(t("eraseMyWords")) },
    send: (input) => table.client.mutate("memberLeave", input),
    done: () => giveUpSeat(table.seat),
  });

/** @param {Table} table */
export function ownSeat(table) {
  const { label, role } = table.state.viewer;
  openDialog(
    label,
    hint(t(role)),
    buttons(
      button(t("rename"), () => rename(table, table.seat.id, label)),
      button(t("leaveTable"), () => leave(table)),
    ),
  );
}
