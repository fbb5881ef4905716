/** Erasing for good. */

/** @satisfies {import("../wording.js").Phrases} */
export const ERASING = {
  eraseForGood: ["Borrar para siempre", "Erase for good"],
  eraseFromLog: ["Borrar del diario", "Erase from the log"],
  redact: ["Tachar sus palabras", "Redact its words"],
  redactWhy: [
    "Se borra lo que alguien escribió en esta entrada, y quedan sus dados y sus números. No se puede deshacer, y no alcanza a lo ya enviado a Discord.",
    "What anyone typed in this entry is erased, and its dice and numbers stay. It cannot be undone, and does not reach what was already posted to Discord.",
  ],
  redacted: ["Tachado", "Redacted"],
  eraseSomeone: ["Borrar a {name}", "Erase {name}"],
  eraseMemberWhy: [
    "{name} sale de la mesa, y su nombre y cuanto escribió se borran del diario. Sus personajes pasan al DJ. No se puede deshacer.",
    "{name} leaves the table, and their name and all that they typed are erased from the log. Their characters go to the GM. It cannot be undone.",
  ],
  deleteCharacter: ["Borrar personaje", "Delete the character"],
  deleteCharacterWhy: [
    "Desaparece, y su nombre se borra del diario. No se puede deshacer. Para apartarlo sin perder nada, archívalo.",
    "It is gone, and its name is erased from the log. It cannot be undone. To put it aside and lose nothing, archive it.",
  ],
};
