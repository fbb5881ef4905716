/** The first screen: the campaigns that this browser remembers, a new one, and dice for anyone. */

import { Client, stranger } from "../api/client.js";
import { asFailure } from "../api/transport.js";
import { t } from "../language.js";
import { forgetSeat, seats } from "../memory.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { choice, text } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { button, buttons, dotted, hint, line, list } from "../ui/parts.js";
import { banner } from "./banner.js";
import { roller } from "./roller.js";

async function newCampaign() {
  const { server } = await stranger.read("server");
  const body = group({
    name: text(t("campaignName")),
    system: choice(t("game"), [
      { value: "TWO_D6", label: t("TWO_D6"), detail: t("twoD6Is") },
      { value: "D12", label: t("D12"), detail: t("d12Is") },
    ]),
    gmLabel: text(t("yourName"), { optional: true, example: t("GM") }),
    adminKey: server.adminKeyRequired && text(t("adminKey"), { kind: "secret", hint: t("adminKeyHint") }),
  });

  /** @param {Record<string, unknown>} values */
  async function send({ adminKey = "", ...input }) {
    try {
      return await new Client(String(adminKey).trim()).mutate("campaignCreate", input);
    } catch (error) {
      if (!["UNAUTHENTICATED", "FORBIDDEN"].includes(asFailure(error).code)) throw error;
      return { token: null, userErrors: [{ field: ["adminKey"], message: t("wrongAdminKey") }] };
    }
  }
  const done = (/** @type {{ token: string | null }} */ { token }) => location.replace(`#join=${token}`);
  openDialog(t("newCampaign"), form({ body, submit: t("create"), send, done }));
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
        buttons(button(t("newCampaign"), newCampaign, { class: "primary" })),
        hint(t("invitedHint")),
      ),
      h("section", {}, h("h2", {}, t("justDice")), roller()),
    ),
  );
