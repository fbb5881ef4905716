/** The notice that a change has had no answer yet. The page has one, and so has a dialog, which covers that. */

import { holdUp, outbox, stopRetrying } from "../api/outbox.js";
import { t } from "../language.js";
import { fill, h } from "./dom.js";
import { button } from "./parts.js";

/** @param {Element} notice */
function update(notice) {
  const failure = holdUp();
  const said =
    failure && `${t(failure.code === "OFFLINE" ? "noConnection" : "serverBusy")} ${t("changeKept")}`;
  if (said === notice.firstChild?.textContent) return;
  fill(notice, said && [h("span", {}, said), button(t("stopRetrying"), stopRetrying, { class: "quiet" })]);
}

outbox.addEventListener("change", () => document.querySelectorAll(".unanswered").forEach(update));

export function unansweredNotice() {
  const notice = h("p", { class: "unanswered", role: "status" });
  update(notice);
  return notice;
}
