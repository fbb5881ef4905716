/** How hard a fight is: the simulator plays it against each number of one kind of foe. */

import { subscribe } from "../api/subscription.js";
import { asFailure } from "../api/transport.js";
import { counted, kindsOf } from "../fight/kinds.js";
import { figure, language, percent, t } from "../language.js";
import { chancesChart } from "../show/chances.js";
import { figures } from "../show/odds.js";
import { readWhole } from "../state/reading.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { number, select } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { group } from "../ui/groups.js";
import { cautions, hint } from "../ui/parts.js";
import { USUAL_METRES } from "./rolls.js";

/**
 * @import { Table } from "../table.js"
 * @import { Shown } from "./sheet.js"
 * @typedef {{ name: string, model: Shown, count: number }} Kind Foes alike but for the numbers in their names.
 */

/** For each number of foes. The chance is then good to about 2 points. */
const FIGHTS = 2000;
/** So that the same question gets the same answer. */
const SEED = "table";
const MOST_ROUNDS = 100;
const MOST_FIGHTERS = 100;
const FEWEST_BARS = 12;

/** @param {Shown} foe Foes are of one kind only if all but their purses is the same. */
const likeness = ({ sheet }) => ({ ...sheet, gold: 0 });

/**
 * @param {Shown} character
 * @returns {Api.FighterInput}
 */
const fighter = ({ id }) => ({ characterId: id, attack: "BEST" });

/**
 * @param {Api.FightSummary[]} summaries One for each number of that kind, from 1.
 * @param {Kind[]} kinds That kind, and then the others.
 */
function verdict(summaries, [{ name, count }, ...others]) {
  const points = summaries.map(({ sides, draws, count: fights }, index) => ({
    count: index + 1,
    probability: sides[0].winRate,
    undecided: draws / fights,
    name: counted({ name, count: index + 1 }),
  }));
  const marked = Math.min(count, summaries.length);
  const { sides, meanRounds } = summaries[marked - 1];
  const [party] = sides;
  const foes = [{ name, count: marked }, ...others].map(counted);
  return [
    h(
      "p",
      { class: "verdict" },
      t("partyWins", { foes: new Intl.ListFormat(language()).format(foes), chance: percent(party.winRate) }),
    ),
    chancesChart(t("chanceOfWinning"), points, marked, t("numberOf", { name })),
    points.some(({ undecided }) => undecided > 0.01) && hint(t("undecidedWhy", { n: MOST_ROUNDS })),
    h("h3", {}, t("chanceOfDying")),
    figures(
      ...party.fighters.map((each) => /** @type {[string, string]} */ ([each.name, percent(each.deathRate)])),
    ),
    hint(
      t("simulatedHow", {
        fights: figure(FIGHTS),
        rounds: figure(Math.round(meanRounds)),
        metres: USUAL_METRES,
      }),
    ),
  ];
}

/**
 * Shows a simulation as it runs, and then its result.
 * @param {Table} table
 * @param {string} id The job's.
 * @param {Kind[]} kinds
 * @param {HTMLElement} place
 * @returns {() => void} Gives it up.
 */
function follow(table, id, kinds, place) {
  const bar = h("progress", { "aria-label": t("howHard") });
  let finished = false;
  fill(place, bar);

  /** @param {Api.Job} job */
  async function finish({ status, error, warnings }) {
    finished = true;
    stop();
    if (status !== "SUCCEEDED") return fill(place, cautions([{ message: error ?? t(status) }]));
    try {
      const { job } = await table.client.read("simulation", { id });
      if (bar.isConnected && job) fill(place, verdict(job.fightSummaries, kinds), cautions(warnings));
    } catch (error) {
      fill(place, cautions([asFailure(error)]));
    }
  }

  const stop = subscribe(table.seat.token, "jobProgress", {
    variables: () => ({ id }),
    failed: (failure) => fill(place, cautions([failure])),
    next(job) {
      if (job.status === "RUNNING") bar.value = job.progress.done / job.progress.total;
      else if (job.status !== "QUEUED") finish(job);
    },
  });
  return () => {
    stop();
    // If this is not heard, the job only runs to its end.
    if (!finished) table.client.mutate("jobCancel", { jobId: id }).catch(() => {});
    finished = true;
  };
}

/** @type {NonNullable<import("../games.js").Fight["simulate"]>} */
export async function simulate(table, chosen) {
  const ids = chosen.map(({ id }) => id);
  const fighters = /** @type {Shown[]} */ (await readWhole(table.client, "TWO_D6", ids));
  const party = fighters.filter(({ side }) => side === "PARTY");
  const kinds = kindsOf(
    fighters.filter(({ side }) => side === "FOES"),
    likeness,
  );
  if (!party.length || !kinds.length) return void openDialog(t("howHard"), hint(t("needsTwoSides")));

  const options = kinds.map((kind, index) => ({ value: `${index}`, label: counted(kind) }));
  const varied = select(t("foeToVary"), options);
  const room = MOST_FIGHTERS - fighters.length + kinds[0].count;
  const reach = Math.max(1, Math.min(room, Math.max(FEWEST_BARS, Math.ceil(1.5 * kinds[0].count))));
  const upTo = number(t("upTo"), { value: reach, least: 1, most: MOST_FIGHTERS });
  const result = h("div", { "aria-live": "polite" });
  let giveUp = () => {};

  async function send() {
    const [kind, most] = [kinds[Number(varied.read())], upTo.read()];
    const foes = kinds.map((each) => ({
      ...fighter(each.model),
      ...(each === kind ? { count: 1, upTo: most } : { count: each.count }),
    }));
    const sides = [
      { fighters: party.map(fighter), targeting: "WEAKEST" },
      { fighters: foes, targeting: "RANDOM" },
    ];
    const input = /** @type {Api.FightSimulationStartInput} */ ({
      sides,
      count: FIGHTS,
      seed: SEED,
      maxRounds: MOST_ROUNDS,
      order: "ROLLED",
    });
    return { ...(await table.act("fightSimulationStart", input)), kind };
  }

  const node = form({
    body: group({ varied, upTo }),
    submit: t("simulateAgain"),
    draft: [ids, "simulation"],
    send,
    done({ job, kind }) {
      giveUp();
      giveUp = follow(table, String(job?.id), [kind, ...kinds.filter((each) => each !== kind)], result);
      if (!dialog.open) giveUp();
    },
  });
  node.classList.add("afterword");
  const dialog = openDialog(t("howHard"), result, node);
  dialog.addEventListener("close", () => giveUp());
  node.requestSubmit();
}
