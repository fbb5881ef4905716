/** Conditions. */

/** @satisfies {import("../wording.js").Phrases} */
export const CONDITIONS = {
  conditions: ["Condiciones", "Conditions"],
  addCondition: ["Poner condición", "Add a condition"],
  conditionExample: ["Veneno, Bendición…", "Poison, Blessing…"],
  turnsItLasts: ["Turnos que dura", "Turns it lasts"],
  blankUntilLifted: ["En blanco, hasta retirarla", "Blank for until lifted"],
  damagePerTurn: ["Daño por turno", "Damage each turn"],
  healingPerTurn: ["Curación por turno", "Healing each turn"],
  damageEachTurn: ["{dice} de daño por turno", "{dice} damage each turn"],
  healingEachTurn: ["cura {dice} por turno", "heals {dice} each turn"],
  untilLifted: ["hasta que se retire", "until lifted"],
  turnsLeft: ["quedan {n} turnos", "{n} turns left"],
  oneTurnLeft: ["queda {n} turno", "{n} turn left"],
  lastTurn: ["último turno", "last turn"],
};
