/** The band across the top of every screen. */

import { language, t } from "../language.js";
import { remember } from "../memory.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/parts.js";
import { unansweredNotice } from "../ui/unanswered.js";

/**
 * @param {import("../ui/dom.js").Content} title
 * @param {import("../ui/dom.js").Content} [between]
 */
export function banner(title, between) {
  const other = language() === "es" ? "en" : "es";
  function switchLanguage() {
    remember("language", other);
    dispatchEvent(new Event("languagechange"));
  }
  const header = h(
    "header",
    { class: "banner" },
    h(
      "a",
      { href: "#/", "aria-label": t("home") },
      h("img", { src: "table/icon.svg", alt: "", width: 34, height: 34 }),
    ),
    h("h1", {}, title),
    between,
    button(t("otherLanguage"), switchLanguage, { class: "quiet", lang: other }),
  );
  return [header, unansweredNotice()];
}
