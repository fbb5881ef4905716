/** Inviting: a link for one person, or one that the whole table can use. */

import { moment, t } from "../language.js";
import { confirm } from "../screens/confirming.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { choice, number, optionsOf, several, text } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group, mapped, when } from "../ui/groups.js";
import { polled } from "../ui/live.js";
import { button, buttons, dotted, hint, line, list } from "../ui/parts.js";
import { showLink } from "./links.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Api.Role} [chosen]
 * @param {Api.Role[]} [roles]
 */
export const roleField = (chosen = "PLAYER", roles = ["PLAYER", "OBSERVER", "GM"]) =>
  choice(
    t("role"),
    roles.map((value) => ({ value, label: t(value) })),
    chosen,
  );

/**
 * @param {Table} table
 * @param {string} code
 */
const showCode = (table, code) => showLink(table, `invite=${code}`, t("tableLink"), t("tableLinkShown"));

/**
 * @param {Table} table
 * @param {Api.InvitationCreatePayload} created
 */
export function showInvitation(table, { invitationId, code }) {
  table.note({ codes: { ...table.seat.codes, [String(invitationId)]: String(code) } });
  showCode(table, String(code));
  table.refresh();
}

/** @param {Table} table */
function inviteEveryone(table) {
  const spans = [
    { value: "24", label: t("aDay") },
    { value: "168", label: t("aWeek") },
    { value: "720", label: t("aMonth") },
  ];
  const node = form({
    body: group({
      role: roleField("PLAYER", ["PLAYER", "OBSERVER"]),
      hours: mapped(choice(t("itLasts"), spans, "168"), Number),
      uses: number(t("howManyPeople"), { least: 1, optional: true, hint: t("blankForAny") }),
    }),
    submit: t("makeLink"),
    draft: "invitationCreate",
    send: (input) => table.client.mutate("invitationCreate", input),
    done: (created) => showInvitation(table, created),
  });
  openDialog(t("tableLink"), hint(t("tableLinkWhy")), node);
}

/**
 * Those that can still be used.
 * @param {Table} table
 */
export function invitationLines(table) {
  /** @param {Api.Invitation} invitation */
  function entry({ id: invitationId, role, usesLeft, expiresAt }) {
    const code = table.seat.codes?.[invitationId];
    const revoke = () =>
      confirm(`${t("revoke")}: ${t("tableLink")}`, {
        about: t("revokeTableLinkWhy"),
        submit: t("revoke"),
        send: () => table.client.mutate("invitationRevoke", { invitationId }),
        done: () => table.refresh(),
      });
    return line(
      t("tableLink"),
      dotted(
        t(role),
        usesLeft !== null && t("usesLeft", { n: usesLeft }),
        t("until", { when: moment(expiresAt) }),
      ),
      code && button(t("show"), () => showCode(table, code)),
      button(t("revoke"), revoke),
    );
  }
  const read = async () => (await table.client.read("invitations")).campaign.invitations;
  return polled(table, read, (all) => list(all.map(entry))).node;
}

/** @param {Table} table */
export function invite(table) {
  const role = roleField();
  const label = text(t("name"), { optional: true });
  const characters = optionsOf(table.state.characters.filter(({ npc }) => !npc));
  const characterIds =
    characters.length > 0 && when(role, (value) => value === "PLAYER", several(t("plays"), characters));
  const node = form({
    body: group({ label, role, characterIds }),
    submit: t("makeLink"),
    draft: "tokenCreate",
    send: (input) => table.client.mutate("tokenCreate", input),
    done({ token }) {
      showLink(table, `join=${token}`, label.read() ?? t("invite"), t("invitationWhy"));
      table.refresh();
    },
  });
  const everyone = button(t("inviteEveryone"), () => inviteEveryone(table), { class: "accent" });
  openDialog(t("invite"), buttons(everyone), h("h3", {}, t("orOnePerson")), node);
}
