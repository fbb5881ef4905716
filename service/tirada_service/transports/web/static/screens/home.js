/** The first screen: the campaigns that this browser remembers, a new one, and dice for anyone. */

import { Client, stranger } from "../api/client.js";
import { asFailure } from "../api/transport.js";
import { t } from "../language.js";
import { forgetSeat, seats } from "../memory.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { choice, text } from "../ui/fields.js";
import { fileField } from "../ui/file-field.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { button, buttons, dotted, hint, line, list } from "../ui/parts.js";
import { banner } from "./banner.js";
import { roller } from "./roller.js";

/** @typedef {{ token?: string | null, userErrors: Pick<Api.UserError, "field" | "message">[] }} Founded */

/** @param {{ token?: string | null }} founded */
export const takeSeat = ({ token }) => location.replace(`#join=${token}`);

/**
 * A dialog that makes a campaign. It asks for the admin key too, where the server wants it.
 * @param {"newCampaign" | "importCampaign"} title
 * @param {object} parts
 * @param {string} parts.submit
 * @param {string} [parts.about]
 * @param {import("../ui/groups.js").Fields} parts.fields
 * @param {(client: Client, input: object) => Promise<Founded>} parts.found
 */
async function founding(title, { submit, about, fields, found }) {
  const { server } = await stranger.read("server");
  const adminKey =
    server.adminKeyRequired && text(t("adminKey"), { kind: "secret", hint: t("adminKeyHint") });

  /**
   * @param {Record<string, unknown>} values
   * @returns {Promise<Founded>}
   */
  async function send({ adminKey: key = "", ...input }) {
    try {
      return await found(new Client(String(key).trim()), input);
    } catch (error) {
      if (!["UNAUTHENTICATED", "FORBIDDEN"].includes(asFailure(error).code)) throw error;
      return { userErrors: [{ field: ["adminKey"], message: t("wrongAdminKey") }] };
    }
  }
  const node = form({ body: group({ ...fields, adminKey }), submit, draft: title, send, done: takeSeat });
  openDialog(t(title), about && hint(about), node);
}

const newCampaign = () =>
  founding("newCampaign", {
    submit: t("create"),
    fields: {
      name: text(t("campaignName")),
      system: choice(t("game"), [
        { value: "TWO_D6", label: t("TWO_D6"), detail: t("twoD6Is") },
        { value: "D12", label: t("D12"), detail: t("d12Is") },
      ]),
      gmLabel: text(t("yourName"), { optional: true, example: t("GM") }),
    },
    found: (client, input) => client.mutate("campaignCreate", input),
  });

function importCampaign() {
  const file = fileField(t("exportedFile"), ".jsonl,.json");
  return founding("importCampaign", {
    submit: t("import"),
    about: t("importCampaignWhy"),
    fields: { file },
    found: async (client) => client.upload("campaignImport", await file.read()),
  });
}

function campaigns() {
  const node = h("div");

  /** @param {import("../memory.js").Seat} seat */
  function forget(seat) {
    function confirmed() {
      forgetSeat(seat.id);
      closeDialogs();
      draw();
    }
    const confirm = button(t("forget"), confirmed, { class: "primary grave" });
    openDialog(seat.campaign, h("p", {}, t("forgetWhy")), buttons(confirm));
  }

  function draw() {
    const lines = seats().map((seat) =>
      line(
        h("a", { href: `#/${seat.id}` }, seat.campaign),
        dotted(t(seat.system), t(seat.role)),
        button(t("forget"), () => forget(seat), { class: "quiet" }),
      ),
    );
    fill(node, list(lines));
  }

  draw();
  return node;
}

/** @param {string | null} notice */
export const home = (notice) =>
  h(
    "div",
    {},
    banner("Tirada"),
    h(
      "main",
      { class: "home", tabindex: -1 },
      h(
        "section",
        { class: "welcome" },
        notice && h("p", { class: "caution", role: "alert" }, notice),
        h("h2", {}, t("welcome")),
        h("p", {}, t("welcomeWhy")),
        campaigns(),
        buttons(
          button(t("newCampaign"), newCampaign, { class: "primary" }),
          button(t("importCampaign"), importCampaign),
        ),
        hint(t("invitedHint")),
      ),
      h("section", {}, h("h2", {}, t("justDice")), roller()),
    ),
  );
