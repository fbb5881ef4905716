/** The three ways to run a mutation: at a tap, from a form, or as a roll whose dice are then shown. */

import { t } from "../language.js";
import { outcome } from "../show/result.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { announce, text, toggle } from "../ui/fields.js";
import { form, objections } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { ownDice, pickUpDice } from "../ui/own-dice.js";
import { button, buttons, cautions, hint } from "../ui/parts.js";
import { toast, toastFailure } from "../ui/toast.js";

/**
 * @import { Table } from "../table.js"
 * @import { Content } from "../ui/dom.js"
 * @import { Field } from "../ui/fields.js"
 * @typedef {{ [N in keyof Api.Mutation]: NonNullable<Api.Mutation[N]> extends Api.EventPayload ? N : never }[keyof Api.Mutation]} Reported
 *   The mutations that answer with an event.
 * @typedef {{ characterId?: string, characterIds?: string[] }} Whose
 */

/**
 * @template {Reported} Name
 * @typedef {object} Action
 * @property {string} title
 * @property {Api.Inputs[Name]} [given] The part of the input that is already known.
 * @property {{ [K in keyof Api.Inputs[Name]]?: Field | false }} [fields]
 * @property {{ [K in keyof Api.Inputs[Name]]?: Field | false }} [folded]
 * @property {(input: Api.Inputs[Name]) => Promise<Content>} [preview]
 * @property {string} [submit] By default, the title.
 * @property {string | null} [about]
 * @property {boolean} [grave]
 * @property {(report: Api.EventPayload) => unknown} [after] What follows once it is accepted.
 * @property {() => HTMLElement | null} [onward] A next step, to offer beside a roll's result.
 * @property {(values: Record<string, unknown>) => object} [input] If the fields' values are not the input.
 * @property {unknown} [subject] What tells it from others with the same mutation and `given`, for its draft.
 */

/** @param {Pick<Api.EventPayload, "summary" | "warnings">} report */
export function tell({ summary, warnings }) {
  toast([summary, ...warnings.map(({ message }) => message)].join(" "));
}

/**
 * @template {Reported} Name
 * @param {Table} table
 * @param {Name} name
 * @param {Api.Inputs[Name]} input
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export async function act(table, name, input) {
  const report = /** @type {Api.EventPayload} */ (await table.act(name, input));
  if (report.userErrors.length) toast(report.userErrors.map(({ message }) => message).join(" "), "bad");
  else tell(report);
  return !report.userErrors.length;
}

/**
 * From a button of a dialog, which stays open to show a refusal.
 * @template {Reported} Name
 * @param {Table} table
 * @param {Name} name
 * @param {Api.Inputs[Name]} input
 */
export async function actAndClose(table, name, input) {
  const dialog = document.querySelector("dialog");
  if (await act(table, name, input)) dialog?.close();
}

/**
 * @template {Reported} Name
 * @param {Table} table
 * @param {Name} name
 * @param {Action<Name>} action
 * @param {(report: Api.EventPayload) => void} done
 */
function actionForm(table, name, action, done) {
  const { title, submit = title, given, fields, folded, preview, grave, subject } = action;
  /** @param {Record<string, unknown>} values */
  const input = (values) =>
    /** @type {Api.Inputs[Name]} */ ({ ...given, ...(action.input?.(values) ?? values) });
  const node = form({
    body: group({ ...fields }, { folded: { ...folded } }),
    submit,
    grave,
    draft: [name, given, subject],
    preview: preview && ((values) => preview(input(values))),
    send: async (values) => /** @type {Api.EventPayload} */ (await table.act(name, input(values))),
    async done(report) {
      done(report);
      try {
        await action.after?.(report);
      } catch (error) {
        toastFailure(error);
      }
    },
  });
  if (preview) table.watch(node, () => node.dispatchEvent(new Event("stale")));
  return node;
}

/**
 * Names the character of an input, as a dialog covers the sheet or the row that it was opened from.
 * @param {Table} table
 * @param {object} [given]
 */
export function whose(table, given = {}) {
  const { characterIds, characterId = characterIds?.[0] } = /** @type {Whose} */ (given);
  const name = characterId && table.character(characterId)?.name;
  return name && h("p", { class: "whose" }, name);
}

/**
 * @template {Reported} Name
 * @param {Table} table
 * @param {Name} name
 * @param {Action<Name>} action
 */
export function ask(table, name, action) {
  const node = actionForm(table, name, action, (report) => {
    dialog.close();
    tell(report);
  });
  const about = action.about && hint(action.about);
  const dialog = openDialog(action.title, whose(table, action.given), about, node);
}

/**
 * @template {Reported} Name
 * @param {Table} table
 * @param {Name} name
 * @param {Action<Name>} action
 * @param {Content} [preface]
 */
export function roll(table, name, action, preface) {
  const result = h("div");
  const fields = { ...action.fields, dice: ownDice(table) };
  const reason =
    !("reason" in fields) && text(t("rollReason"), { optional: true, example: t("rollReasonExample") });
  const folded = { ...(reason && { reason }), ...action.folded };
  const node = actionForm(table, name, { submit: t("roll"), ...action, fields, folded }, (report) => {
    if (!dialog.open) return tell(report);
    const shown = outcome(report.event?.result ?? {}, report.summary);
    const onward = action.onward?.();
    const done = button(t("done"), closeDialogs, { class: !onward && "primary" });
    const next = buttons(button(t("again"), again), done, onward);
    fill(result, shown, cautions(report.warnings), next);
    before.hidden = true;
    shown.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  });
  const before = h("div", { tabindex: -1 }, action.about && hint(action.about), preface, node);
  const dialog = openDialog(action.title, before, result);

  function again() {
    fill(result);
    before.hidden = false;
    before.focus();
    pickUpDice(node);
    announce(node);
  }
}

/**
 * The preview of a roll: its odds, or why it has none.
 * @template O
 * @param {Promise<{ odds: O | null, userErrors: Api.UserError[] }>} answer
 * @param {(odds: O) => Content} draw
 */
export async function oddsOf(answer, draw) {
  const { odds, userErrors } = await answer;
  return odds ? draw(odds) : objections(userErrors);
}

export const secrecy = () => toggle(t("secretRoll"));
