/** The one modal dialog: a sheet that rises from the bottom of a phone, or a card on a wider screen. */

import { t } from "../language.js";
import { h, newId } from "./dom.js";
import { button, icon } from "./parts.js";
import { rescueToasts } from "./toast.js";
import { unansweredNotice } from "./unanswered.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Opens a dialog in place of any other.
 * @param {string} title
 * @param {...import("./dom.js").Content} content
 */
export function openDialog(title, ...content) {
  closeDialogs();
  const id = newId();
  // The focus starts on the title, so that a phone's keyboard does not cover the dialog.
  const heading = h("h2", { id, tabindex: -1, autofocus: true }, title);
  // Escape and Back only put a form aside. The button gives it up, with what was typed.
  function dismiss() {
    for (const form of dialog.querySelectorAll("form")) form.dispatchEvent(new Event("dismissed"));
    dialog.close();
  }
  const close = button(icon("close"), dismiss, { class: "quiet", "aria-label": t("close") });
  const dialog = h(
    "dialog",
    { "aria-labelledby": id },
    h("div", { class: "title" }, heading, close),
    unansweredNotice(),
    ...content,
  );
  dialog.addEventListener("close", () => {
    rescueToasts(dialog);
    dialog.remove();
    // What opened it may have been drawn again since.
    if (document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
