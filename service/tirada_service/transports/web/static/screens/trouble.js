/** The screen for a campaign that cannot be shown. */

import { t } from "../language.js";
import { h } from "../ui/dom.js";
import { button, buttons, hint } from "../ui/parts.js";
import { banner } from "./banner.js";

/**
 * @param {import("../api/transport.js").Failure} failure
 * @param {() => void} retry
 */
export function trouble(failure, retry) {
  const revoked = failure.code === "UNAUTHENTICATED";
  const notice = h(
    "div",
    { class: "panel trouble", role: "alert" },
    h("h2", {}, t(revoked ? "revoked" : "cannotOpen")),
    h("p", {}, revoked ? t("revokedWhy") : failure.message),
    failure.passing && hint(t("keepsTrying")),
    buttons(
      !revoked && button(t("retry"), retry, { class: "primary" }),
      h("a", { class: "button", href: "#/" }, t("home")),
    ),
  );
  return h("div", {}, banner("Tirada"), h("main", { class: "alone" }, notice));
}
