/** The first screen. */

/** @satisfies {import("../wording.js").Phrases} */
export const HOME = {
  home: ["Inicio", "Home"],
  otherLanguage: ["English", "Español"],
  welcome: ["Siéntate a la mesa", "Take a seat at the table"],
  welcomeWhy: [
    "Fichas que echan las cuentas, dados que todos ven y un diario de cuanto pasa.",
    "Sheets that do the sums, dice that everyone sees, and a log of all that happens.",
  ],
  invitedHint: [
    "¿Vienes a jugar? Abre el enlace que te dé tu DJ.",
    "Here to play? Open the link that your GM gives you.",
  ],
  justDice: ["Solo unos dados", "Just some dice"],
  newCampaign: ["Nueva campaña", "New campaign"],
  campaignName: ["Nombre de la campaña", "Campaign name"],
  game: ["Juego", "Game"],
  TWO_D6: ["Juego de 2d6", "2d6 game"],
  twoD6Is: ["Clases, equipo y combate", "Classes, equipment and combat"],
  D12: ["Juego de d12", "d12 game"],
  d12Is: ["Círculos y magia libre", "Circles and free-form magic"],
  yourName: ["Tu nombre", "Your name"],
  adminKey: ["Clave de administración", "Admin key"],
  adminKeyHint: ["La tiene quien arrancó este servidor.", "Whoever started this server has it."],
  wrongAdminKey: [
    "Esa no es la clave de administración de este servidor.",
    "That is not this server's admin key.",
  ],
  forget: ["Olvidar", "Forget"],
  forgetWhy: [
    "La campaña sigue en el servidor, pero para volver a ella necesitarás tu enlace.",
    "The campaign stays on the server, but you will need your link to come back to it.",
  ],
  notYourSeat: [
    "Esa dirección no es una invitación. Pide al DJ tu propio enlace.",
    "That address is not an invitation. Ask the GM for a link of your own.",
  ],
};
