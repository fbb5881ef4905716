/** Asking first, before a change that cannot be undone and makes no event. */

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";

/**
 * @template {import("../ui/form.js").Answer} A
 * @param {string} title
 * @param {object} parts
 * @param {string} parts.about
 * @param {string} parts.submit
 * @param {import("../ui/groups.js").Fields} [parts.fields]
 * @param {(values: Record<string, unknown>) => Promise<A>} parts.send
 * @param {(answer: A) => void} parts.done
 */
export function confirm(title, { about, submit, fields = {}, send, done }) {
  const node = form({
    body: group(fields),
    submit,
    grave: true,
    draft: title,
    send,
    done(answer) {
      dialog.close();
      done(answer);
    },
  });
  const dialog = openDialog(title, h("p", {}, about), node);
}
