/** Trouble. */

/** @satisfies {import("../wording.js").Phrases} */
export const TROUBLE = {
  unreachable: [
    "No hay conexión con el servidor. Vuelve a intentarlo.",
    "There is no connection to the server. Try again.",
  ],
  reconnecting: ["Sin conexión. Reintentando…", "Connection lost. Trying again…"],
  revoked: ["Este enlace ya no sirve", "This link no longer works"],
  revokedWhy: [
    "Lo han revocado, o está incompleto. Pide otro al DJ.",
    "It has been revoked, or is incomplete. Ask the GM for another.",
  ],
  cannotOpen: ["No se puede abrir la campaña", "The campaign cannot be opened"],
  retry: ["Reintentar", "Try again"],
  keepsTrying: [
    "Seguirá sola en cuanto responda el servidor.",
    "It will carry on by itself once the server answers.",
  ],
  unavailable: [
    "El almacén del servidor no responde, o está lleno. Vuelve a intentarlo y, si sigue así, avisa a quien lo administra.",
    "The server's storage does not answer, or is full. Try again, and if it goes on, tell whoever runs the server.",
  ],
  notUnderstood: [
    "El servidor no ha entendido a la página. Recárgala y vuelve a intentarlo.",
    "The server did not understand the page. Reload it, and try again.",
  ],
};
