/** The table. */

/** @satisfies {import("../wording.js").Phrases} */
export const TABLE = {
  party: ["Grupo", "Party"],
  sheet: ["Ficha", "Sheet"],
  dice: ["Dados", "Dice"],
  log: ["Diario", "Log"],
  gm: ["DJ", "GM"],
  search: ["Buscar", "Search"],
  searchForMore: [
    "Hay más personajes. Búscalos por su nombre.",
    "There are more characters. Search for them by name.",
  ],
  nothingFound: ["No hay ninguno.", "There are none."],
  nobodyYet: ["Aún no hay nadie en esta historia.", "Nobody is in this story yet."],
  npcs: ["Personajes no jugadores", "Non-player characters"],
  emptyLog: ["Aún no ha pasado nada.", "Nothing has happened yet."],
  earlier: ["Ver lo anterior", "Show earlier"],
  secret: ["Secreto", "Secret"],
  writeNote: ["Escribir una nota", "Write a note"],
  note: ["Nota", "Note"],
  noteSecret: ["Solo para el DJ y para mí", "Only for the GM and me"],
  noteDown: ["Anotar", "Write it down"],
  rollLink: ["Enlace", "Link"],
  rollLinkName: ["Enlace a esta tirada", "Link to this roll"],
  rollReason: ["Motivo", "Reason"],
  rollReasonExample: ["derribar la puerta", "to force the door"],
  orCommand: [
    "O una orden, como /prob 2d6 >= 8. /ayuda las muestra todas.",
    "Or a command, such as /odds 2d6 >= 8. /help lists them.",
  ],
  undo: ["Deshacer", "Undo"],
  undone: ["Deshecho", "Undone"],
  rules: ["Reglas", "Rules"],
  searchTheRules: ["Buscar en las reglas", "Search the rules"],
  noRuleFound: ["Ninguna regla dice eso.", "No rule says that."],
  suggestions: ["Sugerencias", "Suggestions"],
};
