/** Entering physical dice. The server says which die it needs next, so the page need not know any roll. */

import { t } from "../language.js";
import { recall, remember } from "../memory.js";
import { fill, h } from "./dom.js";
import { isSending } from "./drafts.js";
import { text, toggle, Unreadable, write } from "./fields.js";
import { button } from "./parts.js";
import { parseNumber } from "./typed-numbers.js";

/** A larger die's face is typed. */
const MOST_KEYS = 20;

/**
 * The `dice` of an input. It is on show for as long as the viewer may enter them.
 * @param {import("../table.js").Table} table
 * @returns {import("./fields.js").Field<Api.DiceInput | undefined>}
 */
export function ownDice(table) {
  const wanted = toggle(t("ownDice"), recall("ownDice"));
  const typed = text(t("faces"), { kind: "dice", hint: t("facesHint") });
  const [asked, keys] = [h("p"), h("div", { role: "group" })];
  const pad = h("div", { class: "pad", "aria-live": "polite" });
  const entry = h("div", { hidden: !wanted.read() }, typed.node, pad);
  const node = h("div", { class: "own-dice" }, wanted.node, entry);

  const isAllowed = () => table.isGm || table.state.campaign.houseRules.playersEnterDice;
  const offer = () => node.toggleAttribute("hidden", !isAllowed());
  if (!table.isGm) table.watch(node, offer);
  offer();

  wanted.node.addEventListener("input", () => {
    remember("ownDice", wanted.read());
    entry.hidden = !wanted.read();
  });
  node.addEventListener("rolled", () => {
    typed.control.value = "";
    fill(pad);
  });

  /** The faces as the keys last left them, and as they were last sent. */
  let [keyed, sent] = ["", ""];

  function send() {
    sent = typed.control.value;
    typed.control.form?.requestSubmit();
  }

  /** @param {number} face One that is tapped before the answer to the last goes after that answer. */
  function enter(face) {
    keyed = `${typed.control.value} ${face}`.trim();
    write(typed.control, keyed);
    if (!isSending(typed.control.form)) send();
  }

  function read() {
    if (!isAllowed() || !wanted.read()) return undefined;
    const faces = typed.control.value
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(parseNumber);
    // As `face | 0` is only itself for a whole number that GraphQL can carry.
    if (faces.some((face) => face !== (face | 0))) throw new Unreadable(typed.node, t("facesHint"));
    return { faces };
  }

  /** @param {number} sides */
  function askFor(sides) {
    if (keys.childElementCount === sides) return; // New keys would lose a tap that is under way.
    keys.setAttribute("aria-label", `d${sides}`);
    fill(
      keys,
      Array.from({ length: sides }, (_, index) => button(index + 1, () => enter(index + 1))),
    );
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
      if (keyed === typed.control.value && keyed !== sent) {
        keyed = ""; // They were tapped before their die was known.
        setTimeout(send);
        return true;
      }
      asked.textContent = fault.message;
      askFor(sides);
      if (!pad.firstChild) fill(pad, asked, keys);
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
