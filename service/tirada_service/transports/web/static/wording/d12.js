/** The d12 game. */

/** @satisfies {import("../wording.js").Phrases} */
export const D12 = {
  editSheet: ["Editar ficha", "Edit the sheet"],
  circles: ["Círculos", "Circles"],
  skill: ["Habilidad", "Skill"],
  skills: ["Habilidades", "Skills"],
  skillRoll: ["Tirada de habilidad", "Skill roll"],
  trait: ["Rasgo", "Trait"],
  traits: ["Rasgos mágicos", "Magic traits"],
  tags: ["Etiquetas", "Tags"],
  tagsHint: ["Una en cada línea", "One on each line"],
  tagsThatCount: ["Etiquetas que cuentan", "Tags that count"],
  gift: ["Don", "Gift"],
  gifts: ["Dones", "Gifts"],
  counter: ["Contador", "Counter"],
  counters: ["Contadores", "Counters"],
  counterExample: ["Vida, Monedas…", "Life, Coins…"],
  value: ["Valor", "Value"],
  maximum: ["Máximo", "Maximum"],
  change: ["Cambio", "Change"],
  lose: ["Pierde", "Loses"],
  gain: ["Gana", "Gains"],
  paidFrom: ["Se paga con", "Paid from"],
  magicRule: ["Dificultad de la magia", "Difficulty of magic"],
  TAGS: ["Depende de las etiquetas", "Depends on the tags"],
  BASE_TEN: ["Es fija", "Is fixed"],
};
