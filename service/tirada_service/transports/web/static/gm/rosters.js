/** Importing a roster: the server tries the file out and reports, and only then is it saved. */

import { download, tryRoster } from "../api/files.js";
import { asFailure } from "../api/transport.js";
import { figure, t } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { legible, text, toggle, Unreadable } from "../ui/fields.js";
import { fileField } from "../ui/file-field.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { button, buttons, cautions, dotted, hint, line, list } from "../ui/parts.js";
import { followMaking } from "./jobs.js";

/**
 * @import { RosterReport } from "../api/files.js"
 * @import { Table } from "../table.js"
 */

/** @param {Api.Sheet} sheet */
const inBrief = ({ className, maxHealth, gold }) =>
  dotted(className, `${t("health")} ${maxHealth}`, `${t("gold")} ${figure(gold)}`);

/** @param {Api.D12Sheet} sheet */
const ratings = ({ attributes, skills }) =>
  dotted(...[...attributes, ...skills].map(({ name, circles }) => `${name} ${circles}`));

/**
 * @param {string} fileName
 * @param {RosterReport} report
 */
function reportOn(fileName, { count, characters, warnings, faults }) {
  /** @param {RosterReport["faults"][number]} fault */
  const faulty = ({ row, column, message }) =>
    line(row ? dotted(t("rowNumber", { row }), column) : fileName, message);
  /** @param {RosterReport["characters"][number]} character */
  const good = ({ name, sheet, d12Sheet }) => line(name, sheet ? inBrief(sheet) : ratings(d12Sheet));
  const verdict = t(faults.length ? "rosterFaulty" : "rosterReady", { file: fileName, n: figure(count) });
  return [
    h("p", { class: faults.length ? "caution" : "verdict", role: "status" }, verdict),
    cautions(warnings),
    list(faults.length ? faults.map(faulty) : characters.map(good)),
    !faults.length &&
      count > characters.length &&
      hint(t("moreDice", { n: figure(count - characters.length) })),
  ];
}

/** @param {Table} table */
export function importRoster(table) {
  const { token } = table.seat;
  const picker = fileField(t("rosterFile"), ".csv,.tsv,.txt,.xlsx");
  const sheet = text(t("workbookTab"), { optional: true, narrow: true });
  const encoding = text(t("encoding"), { optional: true, narrow: true, example: "cp850" });
  const npc = toggle(t("rosterOfNpcs"));
  const shown = h("div", { class: "report" });
  /** @type {ReturnType<typeof tryOut> | undefined} */
  let trial;

  /** @param {Promise<File>} copy */
  async function tryOut(copy) {
    const file = await copy;
    const reading = { npc: npc.read(), sheet: sheet.read(), encoding: encoding.read(), interface: "PAGE" };
    return { file, reading, report: await tryRoster(token, file, reading) };
  }

  async function check() {
    const picked = legible(picker);
    const mine = picked && tryOut(picked);
    trial = mine;
    if (!mine) return fill(shown);
    fill(shown, hint(t("rosterChecking")));
    try {
      const { file, report } = await mine;
      if (mine === trial) fill(shown, reportOn(file.name, report));
    } catch (error) {
      if (mine !== trial) return;
      trial = undefined;
      fill(shown, cautions([asFailure(error)]));
    }
  }

  async function send() {
    const { file, reading, report } = await (trial ?? tryOut(picker.read()));
    if (report.faults.length) throw new Unreadable(picker.node, t("rosterMend"));
    return table.client.upload("rosterUpload", file, { ...reading, seed: report.seed });
  }

  for (const option of [picker, npc, sheet, encoding]) option.node.addEventListener("change", check);

  const body = group({ picker, npc }, { folded: { sheet, encoding } });
  const node = form({
    body,
    submit: t("upload"),
    send,
    draft: "rosterUpload",
    done: ({ id }) => followMaking(table, { id: String(id), title: "importRoster" }),
  });
  body.node.after(shown);
  const template = button(t("template"), () => download(token, `v1/rosters/template?npc=${npc.read()}`));
  openDialog(t("importRoster"), hint(t("rosterWhy")), buttons(template), node);
}
