/** Work that takes a while, followed until its files are ready. */

import { subscribe } from "../api/subscription.js";
import { language, t } from "../language.js";
import { confirm } from "../screens/confirming.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, buttons, cautions, hint } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} jobId
 */
const takeBack = (table, jobId) =>
  confirm(t("takeThemBack"), {
    about: t("takeThemBackWhy"),
    submit: t("takeThemBack"),
    send: () => table.client.mutate("jobUndo", { jobId }),
    done: () => toast(t("takenBack")),
  });

/**
 * @param {Table} table
 * @param {string} id
 * @param {string} title
 */
export function followJob(table, id, title) {
  const bar = h("progress", { "aria-label": title });
  const status = h("p", { role: "status" }, t("QUEUED"));
  const cancel = () => table.client.mutate("jobCancel", { jobId: id });
  /** @type {() => void} */
  const askFirst = () =>
    fill(ending, hint(t("cancelWhy")), buttons(button(t("cancelIt"), cancel, { class: "primary grave" })));
  const ending = h("div", {}, buttons(button(t("cancel"), askFirst)));
  const stop = subscribe(table.seat.token, "jobProgress", {
    variables: () => ({ id }),
    failed({ code, message }) {
      bar.remove();
      status.remove();
      fill(ending, cautions([{ message: code === "NOT_FOUND" ? t("filesGone") : message }]));
    },
    next(job) {
      const { done, total } = job.progress;
      if (job.status !== "QUEUED") bar.value = total ? done / total : 0;
      status.textContent = job.error ?? t(job.status, { done, total });
      if (job.status === "QUEUED" || job.status === "RUNNING") return;
      stop();
      if (job.error && !dialog.open) toast(job.error, "bad");
      const printable = job.status === "SUCCEEDED" && ["CHARACTER_BATCH", "ROSTER"].includes(job.kind);
      const files = job.files.map(({ name, url }) =>
        h(
          "a",
          { class: printable ? "button" : "button primary", href: url, download: name, target: "_blank" },
          name,
        ),
      );
      const print =
        printable && button(t("printThem"), () => startSheets(table, { jobId: id }), { class: "primary" });
      const undo = job.savedCount > 0 && button(t("takeThemBack"), () => takeBack(table, id));
      fill(ending, cautions(job.warnings), buttons(print, files, undo));
    },
  });
  const dialog = openDialog(title, bar, status, ending);
}

/**
 * Sheets can be printed again, but characters made at random cannot, so the way to their files is kept.
 * @param {Table} table
 * @param {import("../memory.js").Seat["lastMade"]} [lastMade] By default, the one followed last.
 */
export function followMaking(table, lastMade = table.seat.lastMade) {
  if (!lastMade) return toast(t("noneMade"), "bad");
  table.note({ lastMade });
  followJob(table, lastMade.id, t(lastMade.title));
}

/**
 * @param {Table} table
 * @param {Api.SheetsStartInput} whose
 */
async function startSheets(table, whose) {
  const { job, userErrors } = await table.act("sheetsStart", {
    ...whose,
    language: language() === "es" ? "ES" : "EN",
  });
  if (job) followJob(table, job.id, t("sheetsPdf"));
  else toast(userErrors[0].message, "bad");
}

/**
 * @param {Table} table
 * @param {string[]} characterIds
 */
export const printSheets = (table, characterIds) => startSheets(table, { characterIds });
