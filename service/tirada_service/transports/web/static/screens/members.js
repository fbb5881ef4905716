/** Who sits at the table, for its GM. */

import { moment, t } from "../language.js";
import { readPeople } from "../state/reading.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { live } from "../ui/live.js";
import { button, buttons, dotted, line, list, panel } from "../ui/parts.js";
import { toast } from "../ui/toast.js";
import { ask } from "./actions.js";
import { invite, showLink } from "./invitations.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export const readMembers = (table) => readPeople(table.client, "members");

/**
 * @param {Table} table
 * @param {Api.Member} member
 */
function manage(table, { id: memberId, label, tokens }) {
  /** @param {string} tokenId */
  function revoke(tokenId) {
    const node = form({
      body: group({}),
      submit: t("revoke"),
      grave: true,
      draft: "tokenRevoke",
      send: () => table.client.mutate("tokenRevoke", { tokenId }),
      done() {
        closeDialogs();
        toast(t("linkRevoked"));
        table.refresh();
      },
    });
    openDialog(`${t("revoke")}: ${label}`, h("p", {}, t("revokeWhy", { name: label })), node);
  }

  async function newLink() {
    const { token, userErrors } = await table.client.mutate("tokenCreate", { memberId });
    closeDialogs();
    if (token) showLink(table, token, label, t("invitationWhy"));
    else toast(userErrors[0].message, "bad");
    table.refresh();
  }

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
      memberId !== table.seat.id && button(t("removeMember"), remove),
    ),
  );
}

/** @param {Table} table */
export function membersPanel(table) {
  // No event tells of an invitation, so each visit reads them anew.
  const visit = Date.now();
  async function read() {
    const { characters } = table.state;
    // A player who makes a character comes to play it.
    const all = await table.remember(`members ${visit} ${characters.filter(({ npc }) => !npc).length}`, () =>
      readMembers(table),
    );
    return all.map((member) => ({
      member,
      played: characters.filter(({ id }) => member.characterIds.includes(id)).map(({ name }) => name),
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
  const members = live(table, read, (all) => list(all.map(entry)));
  return panel(t("members"), members.node, buttons(button(t("invite"), () => invite(table))));
}
