/** A dialog that edits something which others may change while it is open. Nobody's change is lost unasked. */

import { changes, merge, same } from "../api/merge.js";
import { Failure } from "../api/transport.js";
import { t } from "../language.js";
import { conflicts } from "../ui/conflicts.js";
import { openDialog } from "../ui/dialog.js";
import { isSending, mirror, originOfDraft, rebase } from "../ui/drafts.js";
import { legible } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { follow } from "../ui/live.js";
import { hint } from "../ui/parts.js";
import { tell, whose } from "./actions.js";

/**
 * @import { Values } from "../api/merge.js"
 * @import { Table } from "../table.js"
 * @import { Field } from "../ui/fields.js"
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
 * @param {() => Promise<Thing>} editor.read Asks the server for it. Each field's value is under that field's name.
 * @param {(thing: Thing) => Fields} editor.fields
 * @param {(changed: Values, all: Values) => Values} [editor.input] If the changed fields are not the input.
 */
export async function edit(table, name, editor) {
  const { title, submit = t("save"), about, given, read, fields, input = (changed) => changed } = editor;
  const opened = await read();
  /** @type {(thing: Thing, values?: unknown) => Field<Values>} */
  const drawn = (thing, values) => group(fields({ ...thing, .../** @type {Values} */ (values) }));
  const names = Object.keys(fields(opened));
  const draft = [name, given, names];
  const origin = /** @type {Values | undefined} */ (originOfDraft(draft));
  // Storage leaves out what was blank, which must not be taken for what it is now.
  const body = drawn(opened, origin && Object.fromEntries(names.map((each) => [each, origin[each]])));
  let base = body.read();
  const disputes = conflicts(body.node);

  /**
   * Shows what others have changed, in the fields that were not changed here.
   * @param {Thing} now
   */
  function catchUp(now) {
    const [mine, current] = [legible(body), drawn(now)];
    if (!mine || isSending(node) || !dialog.open || same(base, current.read())) return;
    let disputed = false;
    const merged = merge(base, mine, current.read(), (_, own) => {
      disputed = true;
      return own;
    });
    mirror(node, drawn(now, mine).node, drawn(now, merged).node);
    if (disputed) return; // Saving must still find that both changed it.
    base = current.read();
    rebase(node, base, current.node);
  }

  /**
   * @param {Values} mine
   * @returns {Promise<Saved>}
   */
  async function send(mine) {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const now = await read();
      const current = drawn(now);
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

  const node = form({ body, submit, send, done, draft, origin: base });
  body.node.after(disputes.node);
  const dialog = openDialog(title, whose(table, given), about && hint(about), node);
  queueMicrotask(() => catchUp(opened)); // Once its draft is back.
  follow(table, node, read, catchUp);
}
