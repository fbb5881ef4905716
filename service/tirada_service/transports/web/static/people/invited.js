/** The screen that the whole table's link opens: it asks for a name, and gives a seat. */

import { stranger } from "../api/client.js";
import { t } from "../language.js";
import { recall, remember, seatOf } from "../memory.js";
import { banner } from "../screens/banner.js";
import { takeSeat } from "../screens/home.js";
import { h } from "../ui/dom.js";
import { text, Unreadable } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { buttons, hint } from "../ui/parts.js";

/**
 * @param {string} code
 * @param {Api.InvitationAcceptPayload} accepted
 */
export function sitDown(code, accepted) {
  remember("accepted", { ...recall("accepted"), [code]: String(accepted.memberId) });
  takeSeat(accepted);
}

/** @param {string} code */
export function invited(code) {
  // Scanning the code again is the natural way back, and must not seat one person twice.
  const seat = seatOf(recall("accepted")?.[code] ?? "");
  const name = text(t("yourName"), { hint: t("yourNameWhy") });
  const node = form({
    body: group({ label: name }),
    submit: t("takeSeat"),
    draft: "invitationAccept",
    async send({ label }) {
      if (!String(label).trim()) throw new Unreadable(name.node, t("needsName"));
      return stranger.mutate("invitationAccept", { code, label: String(label) });
    },
    done: (accepted) => sitDown(code, accepted),
  });
  const back = seat && [
    h("p", {}, t("alreadySeated", { campaign: seat.campaign })),
    buttons(h("a", { class: "button primary", href: `#/${seat.id}` }, t("backToSeat"))),
  ];
  const content = back
    ? [back, h("details", {}, h("summary", {}, t("someoneElse")), node)]
    : [hint(t("invitedWhy")), node];
  const panel = h("div", { class: "panel" }, h("h2", {}, t("welcome")), ...content);
  return h("div", {}, banner("Tirada"), h("main", { class: "alone" }, panel));
}
