/** Free dice, with their exact odds as they are typed, and the commands of a chat. */

import { rollAlone, stranger } from "../api/client.js";
import { t } from "../language.js";
import { oddsChart } from "../show/odds.js";
import { outcome } from "../show/result.js";
import { fill, h } from "../ui/dom.js";
import { field, number, text, write } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group, when } from "../ui/groups.js";
import { ownDice, pickUpDice } from "../ui/own-dice.js";
import { button, cautions } from "../ui/parts.js";
import { oddsOf, secrecy } from "./actions.js";

const EXAMPLES = ["2d6", "1d12", "1d20", "1d8!", "4d6kh3"];

/** @param {unknown} typed */
const isCommand = (typed) => /^\s*[/!]/.test(String(typed));

/**
 * @typedef {{ userErrors: Pick<Api.UserError, "field" | "message">[], shown?: import("../ui/dom.js").Content }} Answer
 * @typedef {import("../table.js").Table} Table
 */

/**
 * @param {Table | undefined} table
 * @param {Api.DiceRollInput} input
 * @returns {Promise<Answer>}
 */
async function rollDice(table, input) {
  const { roll, success, summary, warnings, userErrors } = await (table?.act("diceRoll", input) ??
    rollAlone("diceRoll", input));
  return {
    userErrors,
    shown: [outcome({ roll, success, difficulty: input.difficulty }, summary), cautions(warnings)],
  };
}

/**
 * @param {Table | undefined} table
 * @param {Api.DiceRollInput} input
 * @returns {Promise<Answer>}
 */
async function runCommand(table, { expression = "", secret, dice }) {
  const command = expression.trim();
  const input = {
    text: secret && !/^.secret/i.test(command) ? `/secret ${command.slice(1)}` : command,
    dice,
  };
  const { reply, privateReply, events, userErrors } = await (table?.act("commandRun", input) ??
    rollAlone("commandRun", input));
  const said = privateReply ?? reply;
  // The reply says how to mend the command, and what was rolled before it failed.
  const faults = userErrors
    .slice(0, 1)
    .map((fault) => (fault.field?.[0] === "dice" ? fault : { field: ["expression"], message: said }));
  const thrown = events.map(({ result, summary }) => outcome(result, summary));
  return {
    userErrors: faults,
    shown: thrown.length
      ? thrown
      : h(
          "div",
          { class: "reply" },
          said.split("\n").map((row) => h("p", {}, row)),
        ),
  };
}

/**
 * Ways to go on with a command, each a tap away.
 * @param {Table} table
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 */
async function suggestions(table, control) {
  const { commandSuggestions } = await table.client.read("suggestions", { text: control.value });
  /** @param {string} line */
  function take(line) {
    write(control, `${line.trimEnd()} `);
    control.focus();
  }
  const lines = commandSuggestions
    .map(({ text }) => text)
    .filter((line) => line.trim() !== control.value.trim());
  return (
    lines.length > 0 &&
    h(
      "div",
      { class: "suggestions", role: "group", "aria-label": t("suggestions") },
      lines.map((line) => button(line, () => take(line))),
    )
  );
}

/** @param {Table} [table] With one, its members see the roll. */
export function roller(table) {
  const expression = text(t("dice"), { value: EXAMPLES[0], kind: "dice", hint: t("orCommand") });
  const difficulty = number(t("toReach"), { optional: true });
  expression.control.classList.add("notation");

  expression.node.append(
    h(
      "div",
      { class: "examples" },
      EXAMPLES.map((each) => button(each, () => write(expression.control, each))),
    ),
  );

  const result = h("div", { class: "results", "aria-live": "polite" });
  const seated = table?.plays ? table : undefined;
  const source = field(expression.node, () => expression.control.value);
  /** @param {import("../ui/fields.js").Field} option A command says these in its own words. */
  const ofDice = (option) => when(source, (typed) => !isCommand(typed), option);
  const reason = text(t("rollReason"), { optional: true, example: t("rollReasonExample") });
  const folded = {
    difficulty: ofDice(difficulty),
    reason: ofDice(reason),
    secret: seated && secrecy(),
    dice: seated && ownDice(seated),
  };
  const node = form({
    body: group({ expression }, { folded }),
    submit: t("roll"),
    draft: "roller",
    async preview({ expression: typed, difficulty: toReach }) {
      if (isCommand(typed)) return table && suggestions(table, expression.control);
      if (!String(typed).trim()) return null;
      const answer = (table?.client ?? stranger).read("diceOdds", { expression: typed, difficulty: toReach });
      return oddsOf(
        answer.then(({ diceOdds }) => diceOdds),
        (odds) => oddsChart(odds, difficulty.read() ?? undefined),
      );
    },
    send: (input) => (isCommand(input.expression) ? runCommand : rollDice)(seated, input),
    done({ shown }) {
      fill(result, shown);
      result.scrollIntoView({ block: "nearest" });
      pickUpDice(node);
    },
  });
  const panel = h("div", { class: "panel roller" }, node, result);
  node.addEventListener("input", () => panel.classList.toggle("commanding", isCommand(source.read())));
  return panel;
}
