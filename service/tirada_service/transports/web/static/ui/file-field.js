/** A field that takes a file. */

import { t } from "../language.js";
import { h } from "./dom.js";
import { field, labelled, Unreadable } from "./fields.js";

/**
 * It reads as a copy, so that what is sent, and sent again, is what was picked.
 * @param {string} label
 * @param {string} accept
 */
export function fileField(label, accept) {
  const control = h("input", { type: "file", accept });
  const node = labelled(label, control);
  /** @type {Promise<File> | undefined} */
  let copy;

  control.addEventListener("change", () => {
    const [file] = control.files ?? [];
    copy = file?.arrayBuffer().then((bytes) => new File([bytes], file.name));
  });
  // A browser says nothing when the same file is picked again, as a mended one is.
  control.addEventListener("click", () => {
    control.value = "";
    control.dispatchEvent(new Event("change", { bubbles: true }));
  });
  return field(node, () => {
    if (!copy) throw new Unreadable(node, t("chooseFile"));
    return copy;
  });
}
