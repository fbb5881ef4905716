/** The game's rules in brief, as this campaign plays them. */

import { folded, t } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, hint, searchBox } from "../ui/parts.js";

/** @param {import("../table.js").Table} table */
async function showRules(table) {
  const { rules } = await table.client.read("rules");
  const box = searchBox(t("searchTheRules"));
  const topics = h("div", { class: "topics" });

  function draw() {
    const sought = folded(box.value);
    const found = rules
      .filter(({ title, text }) => folded(`${title} ${text}`).includes(sought))
      .map(({ title, text }) =>
        h("details", { open: Boolean(sought) }, h("summary", {}, title), h("p", {}, text)),
      );
    fill(topics, found.length ? found : hint(t("noRuleFound")));
  }
  box.addEventListener("input", draw);
  draw();
  openDialog(t("rules"), box, topics);
}

/** @param {import("../table.js").Table} table */
export const rulesButton = (table) => button(t("rules"), () => showRules(table));
