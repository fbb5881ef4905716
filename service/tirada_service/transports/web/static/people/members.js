/** Who sits at the table, for its GM. */

import { moment, t } from "../language.js";
import { ask } from "../screens/actions.js";
import { confirm } from "../screens/confirming.js";
import { eraseMember } from "../screens/erasing.js";
import { readPeople } from "../state/reading.js";
import { openDialog } from "../ui/dialog.js";
import { text } from "../ui/fields.js";
import { polled } from "../ui/live.js";
import { button, buttons, dotted, line, list, panel } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { invitationLines, invite, roleField } from "./invitations.js";
import { showLink } from "./links.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export const readMembers = (table) => readPeople(table.client, "members");

/**
 * @param {Table} table
 * @param {string} memberId
 * @param {string} label
 */
export const rename = (table, memberId, label) =>
  ask(table, "memberEdit", {
    title: t("rename"),
    about: t("renameWhy"),
    submit: t("save"),
    given: { memberId },
    fields: { label: text(t("name"), { value: label }) },
  });

/**
 * @param {Table} table
 * @param {Api.Member} member
 */
function manage(table, { id: memberId, label, role, tokens }) {
  /** @param {string} tokenId */
  const revoke = (tokenId) =>
    confirm(`${t("revoke")}: ${label}`, {
      about: t("revokeWhy", { name: label }),
      submit: t("revoke"),
      send: () => table.client.mutate("tokenRevoke", { tokenId }),
      done() {
        toast(t("linkRevoked"));
        table.refresh();
      },
    });

  async function newLink() {
    const { token, userErrors } = await table.client.mutate("tokenCreate", { memberId });
    if (token) showLink(table, `join=${token}`, label, t("invitationWhy"));
    else toast(userErrors[0].message, "bad");
    table.refresh();
  }

  const changeRole = () =>
    ask(table, "memberEdit", {
      title: `${t("role")}: ${label}`,
      about: t("changeRoleWhy"),
      submit: t("save"),
      given: { memberId },
      subject: "role",
      fields: { role: roleField(role) },
    });
  const about = t("removeMemberWhy", { name: label });
  const remove = () =>
    ask(table, "memberRemove", { title: t("removeMember"), about, given: { memberId }, grave: true });
  const links = tokens.map(({ id, createdAt }) =>
    id === table.state.viewer.tokenId
      ? line(t("link"), t("inUseHere"))
      : line(
          t("link"),
          moment(createdAt),
          button(t("revoke"), () => revoke(id)),
        ),
  );
  openDialog(
    label,
    list(links, t("noLinks")),
    buttons(
      button(t("newLink"), newLink, { class: "primary" }),
      button(t("rename"), () => rename(table, memberId, label)),
      button(t("changeRole"), changeRole),
      memberId !== table.seat.id && [
        button(t("removeMember"), remove),
        button(t("eraseSomeone", { name: label }), () => eraseMember(table, memberId, label)),
      ],
    ),
  );
}

/** @param {Table} table */
export function membersPanel(table) {
  async function read() {
    const all = await readMembers(table);
    return all.map((member) => ({
      member,
      played: member.characterIds.flatMap((id) => table.character(id)?.name ?? []),
    }));
  }
  /** @param {{ member: Api.Member, played: string[] }} seat */
  function entry({ member, played }) {
    const detail = dotted(
      member.label !== t(member.role) && t(member.role),
      member.role === "PLAYER" && played.join(", "),
    );
    return line(
      member.label,
      detail,
      button("···", () => manage(table, member), { "aria-label": t("moreFor", { what: member.label }) }),
    );
  }
  const members = polled(table, read, (all) => list(all.map(entry)));
  return panel(
    t("members"),
    members.node,
    invitationLines(table),
    buttons(button(t("invite"), () => invite(table))),
  );
}
