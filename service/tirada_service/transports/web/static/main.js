/** Where the page starts: it shows the screen that the address names. */

import { Client } from "./api/client.js";
import { asFailure } from "./api/transport.js";
import { language, t } from "./language.js";
import { keepSeat, seatOf } from "./memory.js";
import { invited } from "./people/invited.js";
import { campaignFrame } from "./screens/frame.js";
import { home } from "./screens/home.js";
import { resumeAt, resumeLeaving, resumeWithNoSeat } from "./screens/sequels.js";
import { trouble } from "./screens/trouble.js";
import { Table } from "./table.js";
import { closeDialogs } from "./ui/dialog.js";
import { noteInterruption, tellOfInterruption } from "./ui/drafts.js";
import { toast } from "./ui/toast.js";

/** @import { Failure } from "./api/transport.js" */

const RETRY_MS = 2000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

/** @type {{ table: Table, frame: ReturnType<typeof campaignFrame> } | null} */
let current = null;
/** Counts navigations, so that a slow one cannot overwrite a later one. */
let turn = 0;

function leave() {
  current?.table.close();
  current = null;
  document.title = "Tirada";
}

function restart() {
  leave();
  navigate();
}

/**
 * Says why nothing can be shown, and keeps trying if that may pass.
 * @param {Failure} failure
 */
function showTrouble(failure) {
  const mine = ++turn;
  leave();
  closeDialogs();
  const screen = trouble(failure, restart);
  // Drawn again at each attempt, it would lose the focus and be read aloud again.
  if (screen.textContent !== page.textContent) page.replaceChildren(screen);
  if (failure.passing) setTimeout(() => mine === turn && restart(), RETRY_MS);
}

/**
 * Trades an invitation's token for a remembered seat. Until then it stays in the address, for a reload.
 * @param {string} token
 */
async function join(token) {
  const mine = turn;
  try {
    const { viewer, campaign } = await new Client(token).read("seat");
    const { memberId: id, role } = /** @type {Api.Viewer} */ (viewer);
    keepSeat({ id, token, role, campaign: campaign.name, system: campaign.system });
    if (mine !== turn) return;
    history.replaceState(null, "", `#/${id}`);
    restart();
  } catch (error) {
    if (mine === turn) showTrouble(asFailure(error));
  }
}

/** @param {import("./memory.js").Seat} seat */
function open(seat) {
  return Table.open(seat, {
    arrived: (event) => event.memberId === seat.id || toast(event.summary, "news"),
    // A cursor is unknown after a backup has been restored, and all that is on show may be wrong.
    lost: (failure) => (failure.code === "INVALID_CURSOR" ? restart() : showTrouble(failure)),
  });
}

async function navigate() {
  const mine = ++turn;
  document.documentElement.lang = language();
  noteInterruption();
  closeDialogs();
  tellOfInterruption();
  const [token, code] = ["join", "invite"].map((name) =>
    new URLSearchParams(location.hash.slice(1)).get(name)?.trim(),
  );
  if (token) return join(token);
  if (code) {
    leave();
    return page.replaceChildren(invited(code));
  }

  const [, seatId, ...path] = location.hash.split("/");
  const seat = seatOf(seatId);
  if (!seat) {
    leave();
    // Someone has shared the address bar, which holds no token.
    page.replaceChildren(home(seatId ? t("notYourSeat") : null));
    return;
  }
  if (current?.table.seat.id !== seat.id) {
    leave();
    try {
      const table = await open(seat);
      if (mine !== turn) return table.close();
      current = { table, frame: campaignFrame(table) };
      page.replaceChildren(current.frame.node);
      resumeAt(table);
      // Every screen depends on the role.
      const { role } = table.state.viewer;
      table.watch(page, () => table.state.viewer.role === role || restart());
    } catch (error) {
      if (mine === turn) showTrouble(asFailure(error));
      if (asFailure(error).code === "UNAUTHENTICATED") resumeLeaving(seat);
      return;
    }
  }
  current.frame.show(path);
}

addEventListener("hashchange", navigate);
addEventListener("pagehide", noteInterruption);
addEventListener("languagechange", restart);
navigate();
resumeWithNoSeat();
