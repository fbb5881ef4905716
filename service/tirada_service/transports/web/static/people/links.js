/** Links that seat someone at the table. The token or the code is in the fragment, which no server ever sees. */

import { t } from "../language.js";
import { qrCode } from "../show/qr.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { text } from "../ui/fields.js";
import { button, buttons, hint } from "../ui/parts.js";

/** @import { Table } from "../table.js" */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
async function copy(control) {
  control.select();
  // A page on plain HTTP has no clipboard API.
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(control.value).then(
    () => true,
    () => false,
  );
}

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
export function copyButton(control) {
  const copied = h("span", { role: "status" });
  async function press() {
    copied.textContent = t((await copy(control)) ? "copied" : "copyByHand");
  }
  return buttons(button(t("copy"), press, { class: "primary" }), copied);
}

/**
 * A token is shown only once, so the dialog opens with the link before anything else can fail.
 * @param {Table} table
 * @param {string} fragment `join=` and a token, or `invite=` and a code.
 * @param {string} title
 * @param {string} about
 */
export function showLink(table, fragment, title, about) {
  const address = new URL(`${table.state.server.publicUrl}/#${fragment}`);
  const link = text(t("link"), { value: address.href });
  link.control.readOnly = true;
  const code = h("div", { class: "qr-place" });
  openDialog(
    title,
    hint(about),
    code,
    link.node,
    LOOPBACK.test(address.hostname) && h("p", { class: "caution" }, t("onlyThisComputer")),
    copyButton(link.control),
  );
  table.client.read("qrCode", { text: address.href }).then(
    (answer) => code.append(qrCode(answer.qrCode)),
    () => code.remove(),
  );
}

/** @param {Table} table */
export const ownLink = (table) => showLink(table, `join=${table.seat.token}`, t("myLink"), t("myLinkWhy"));

/** @param {Table} table */
export function ownLinkReminder(table) {
  if (!table.isGm || table.seat.linkKept) return null;
  function kept() {
    table.note({ linkKept: true });
    node.remove();
  }
  const node = h(
    "div",
    { class: "reminder" },
    h("p", {}, h("strong", {}, t("keepLink")), " ", t("keepLinkWhy")),
    buttons(
      button(t("showMyLink"), () => ownLink(table)),
      button(t("linkKept"), kept, { class: "quiet" }),
    ),
  );
  return node;
}
