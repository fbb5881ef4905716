/** A character's screen: what both games share, around the sheet of one. */

import { download } from "../api/files.js";
import { printSheets } from "../gm/jobs.js";
import { t } from "../language.js";
import { readMembers } from "../people/members.js";
import { h } from "../ui/dom.js";
import { choice, several, text } from "../ui/fields.js";
import { live } from "../ui/live.js";
import { badge, button, buttons, hint, panel } from "../ui/parts.js";
import { act, ask } from "./actions.js";
import { conditionLines, setCondition } from "./conditions.js";
import { edit, readCharacter } from "./editing.js";
import { deleteCharacter } from "./erasing.js";

/** @import { AnyCharacter, Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export const marks = (table, character) => [
  "dead" in character && character.dead && badge(t("dead"), "bad"),
  character.archived && badge(t("archived")),
  character.mine && !table.isGm && badge(t("yours"), "good"),
  character.npc && table.isGm && badge(t(character.visibility)),
];

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
function assign(table, { id }) {
  async function read() {
    // In this order, an assignment made between the two fails the check of the version.
    const { version } = await readCharacter(table, id);
    const players = (await readMembers(table)).filter(({ role }) => role === "PLAYER");
    const memberIds = players.filter(({ characterIds }) => characterIds.includes(id)).map((each) => each.id);
    return { version, players, memberIds };
  }
  return edit(table, "characterAssign", {
    title: t("assign"),
    submit: t("assign"),
    given: { characterId: id },
    read,
    fields({ players, memberIds: holders }) {
      const options = players.map(({ id: value, label }) => ({ value, label }));
      const memberIds = several(t("playedBy"), options, holders);
      if (!players.length) memberIds.node.append(hint(t("noPlayers")));
      return { memberIds };
    },
  });
}

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
const editNotes = (table, { id }) =>
  edit(table, table.seat.system === "D12" ? "d12CharacterEdit" : "characterEdit", {
    title: t("gmNotes"),
    about: t("gmNotesWhy"),
    given: { characterId: id },
    read: () => readCharacter(table, id),
    fields: ({ gmNotes }) => ({
      gmNotes: text(t("notes"), { value: gmNotes, kind: "prose", optional: true }),
    }),
  });

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
export function reveal(table, { id, visibility }) {
  const options = /** @type {const} */ (["OFFSTAGE", "ON_STAGE", "SHOWN"]).map((value) => ({
    value,
    label: t(value),
    detail: t(`${value}_IS`),
  }));
  ask(table, "npcReveal", {
    title: t("visibility"),
    submit: t("save"),
    given: { characterIds: [id] },
    fields: { visibility: choice(t("playersKnow"), options, visibility) },
  });
}

/**
 * @param {Table} table
 * @param {AnyCharacter} character
 */
function footer(table, character) {
  const { editor } = table.game;
  const given = { characterId: character.id };
  const archive = () =>
    ask(table, "characterArchive", { title: t("archive"), about: t("archiveWhy"), given });
  const erase = button(t("deleteCharacter"), () => deleteCharacter(table, character));
  if (character.archived) {
    return buttons(table.isGm && [button(t("restore"), () => act(table, "characterRestore", given)), erase]);
  }
  return buttons(
    table.plays && character.sheet && button(t("downloadPdf"), () => printSheets(table, [character.id])),
    table.plays &&
      character.sheet &&
      button(t("exportCharacter"), () => download(table.seat.token, `v1/characters/${character.id}/export`)),
    table.controls(character) && button(t(editor.label), () => editor.open(table, character)),
    table.keeps(character) && button(t("addCondition"), () => setCondition(table, character)),
    table.isGm && [
      button(t("gmNotes"), () => editNotes(table, character)),
      character.npc && button(t("visibility"), () => reveal(table, character)),
      button(t("assign"), () => assign(table, character)),
      button(t("archive"), archive),
      erase,
    ],
  );
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function characterScreen(table, id) {
  if (table.state.characters.some((each) => each.id === id && table.controls(each)))
    table.note({ characterId: id });
  const read = async () => ({ character: await table.whole(id), keepsSheets: table.keepsSheets });
  return live(table, read, ({ character }) => {
    if (!character || (character.visibility === "OFFSTAGE" && !table.isGm))
      return h("p", { class: "empty" }, t("noSuchCharacter"));
    return [
      h("div", { class: "name" }, h("h2", {}, character.name), marks(table, character)),
      character.description && h("p", { class: "story" }, character.description),
      Boolean(character.sheet?.conditions.length) && panel(t("conditions"), conditionLines(table, character)),
      ...(character.sheet ? table.game.sheet(table, character) : [hint(t("hiddenSheet"))]),
      character.gmNotes && panel(t("gmNotes"), h("p", { class: "story" }, character.gmNotes)),
      footer(table, character),
    ];
  }).node;
}
