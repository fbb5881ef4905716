/** Entering physical dice. The server says which die it needs next, so the page need not know any roll. */

import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { fill, h } from "./dom.js";
import { parseNumber, text, toggle, Unreadable, write } from "./fields.js";
import { button } from "./parts.js";

/** A larger die's face is typed. */
const MOST_KEYS = 20;

/**
 * The `dice` of an input, for those who may enter them.
 * @param {import("../table.js").Table} table
 * @returns {import("./fields.js").Field<Api.DiceInput | undefined> | false}
 */
export function ownDice(table) {
  if (!table.isGm && !table.state.campaign.houseRules.playersEnterDice) return false;
  const wanted = toggle(t("ownDice"), recall("ownDice"));
  const typed = text(t("faces"), { kind: "dice", hint: t("facesHint") });
  const pad = h("div", { class: "pad", "aria-live": "polite" });
  const entry = h("div", { hidden: !wanted.read() }, typed.node, pad);
  const node = h("div", { class: "own-dice" }, wanted.node, entry);

  wanted.node.addEventListener("input", () => {
    remember("ownDice", wanted.read());
    entry.hidden = !wanted.read();
  });
  node.addEventListener("rolled", () => {
    typed.control.value = "";
    fill(pad);
  });

  /** The faces as the keys last left them. */
  let keyed = "";

  /** @param {number} face */
  function enter(face) {
    // Until the server answers, these keys may be those of the wrong die.
    if (typed.control.form?.querySelector("[aria-busy]")) return;
    keyed = `${typed.control.value} ${face}`.trim();
    write(typed.control, keyed);
    typed.control.form?.requestSubmit();
  }

  function read() {
    if (!wanted.read()) return undefined;
    const faces = typed.control.value
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(parseNumber);
    // As `face | 0` is only itself for a whole number that GraphQL can carry.
    if (faces.some((face) => face !== (face | 0))) throw new Unreadable(typed.node, t("facesHint"));
    return { faces };
  }

  /** @param {number} sides A key adds a face, so it cannot mend one that this die lacks. */
  const mayBeMistyped = (sides) =>
    typed.control.value !== keyed && read()?.faces.some((face) => face < 1 || face > sides);

  return {
    node,
    read,
    blame(path, fault) {
      const sides = fault.nextDie;
      if (!sides || sides > MOST_KEYS || mayBeMistyped(sides)) {
        fill(pad);
        return typed.blame(path, fault);
      }
      const keys = Array.from({ length: sides }, (_, index) => button(index + 1, () => enter(index + 1)));
      fill(pad, h("p", {}, fault.message), h("div", { role: "group", "aria-label": `d${sides}` }, keys));
      node.closest("details")?.setAttribute("open", "");
      pad.scrollIntoView({ block: "center" });
      return true;
    },
  };
}

/**
 * Empties the faces of a form that stays on show after its roll.
 * @param {HTMLElement} form
 */
export const pickUpDice = (form) => form.querySelector(".own-dice")?.dispatchEvent(new Event("rolled"));
