/** A dialog that edits something which others may change while it is open. Nobody's change is lost unasked. */

import { changes, merge } from "../api/merge.js";
import { Failure } from "../api/transport.js";
import { t } from "../language.js";
import { conflicts } from "../ui/conflicts.js";
import { openDialog } from "../ui/dialog.js";
import { originOfDraft } from "../ui/drafts.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { hint } from "../ui/parts.js";
import { tell } from "./actions.js";

/**
 * @import { Values } from "../api/merge.js"
 * @import { Table } from "../table.js"
 * @import { Fields } from "../ui/groups.js"
 * @typedef {{ userErrors: Pick<Api.UserError, "field" | "message">[], report?: Api.EventPayload }} Saved
 */

/** How often to merge again when yet another change arrives between reading and saving. */
const MOST_ATTEMPTS = 5;

/**
 * @param {Table} table
 * @param {string} id
 */
export async function readCharacter(table, id) {
  const [character] = await table.client.characters(table.seat.system, [id]);
  if (!character?.sheet) throw new Failure("NOT_FOUND", t("noSuchCharacter"));
  return character;
}

/**
 * @template {import("./actions.js").Reported} Name
 * @template {{ version: number }} Thing
 * @param {Table} table
 * @param {Name} name A mutation that takes `ifVersion`, and leaves alone what it is not given.
 * @param {object} editor
 * @param {string} editor.title
 * @param {string} [editor.submit]
 * @param {string | null} [editor.about]
 * @param {Api.Inputs[Name]} [editor.given]
 * @param {() => Promise<Thing>} editor.read Asks the server for it.
 * @param {(thing: Thing) => Fields} editor.fields
 * @param {(changed: Values, all: Values) => Values} [editor.input] If the changed fields are not the input.
 */
export async function edit(table, name, editor) {
  const { title, submit = t("save"), about, given, read, fields, input = (changed) => changed } = editor;
  const opened = await read();
  const draft = [name, given, Object.keys(fields(opened))];
  const origin = /** @type {Thing | undefined} */ (originOfDraft(draft)) ?? opened;
  const body = group(fields(origin));
  const base = body.read();
  const disputes = conflicts(body.node);

  /**
   * @param {Values} mine
   * @returns {Promise<Saved>}
   */
  async function send(mine) {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const now = await read();
      const current = group(fields(now));
      const merged = /** @type {Values} */ (
        disputes.settled(current.node, (settle) => merge(base, mine, current.read(), settle))
      );
      const changed = changes(current.read(), merged);
      if (!Object.keys(changed).length) return { userErrors: [] };
      const whole = /** @type {Api.Inputs[Name]} */ ({
        ...given,
        ...input(changed, merged),
        ifVersion: now.version,
      });
      const report = /** @type {Api.EventPayload} */ (await table.act(name, whole));
      if (report.userErrors[0]?.code !== "VERSION_CONFLICT") return { userErrors: report.userErrors, report };
    }
    return { userErrors: [{ field: null, message: t("keepsChanging") }] };
  }

  /** @param {Saved} saved */
  function done({ report }) {
    dialog.close();
    if (report) tell(report);
  }

  const node = form({ body, submit, send, done, draft, origin });
  body.node.after(disputes.node);
  const dialog = openDialog(title, about && hint(about), node);
}
