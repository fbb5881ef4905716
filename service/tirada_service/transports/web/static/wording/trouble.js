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
  noConnection: ["No hay conexión con el servidor.", "There is no connection to the server."],
  serverBusy: ["El servidor no puede atenderte ahora.", "The server cannot take it just now."],
  changeKept: [
    "Lo que enviaste se reintenta solo, y se hará una sola vez.",
    "What you sent is being retried, and will happen only once.",
  ],
  stopRetrying: ["Dejar de intentarlo", "Stop trying"],
  stoppedRetrying: [
    "Puede que llegara. Mira el diario antes de cambiarlo: si lo envías igual, se hará una sola vez.",
    "It may have arrived. Look at the log before you change it: sent as it is, it happens only once.",
  ],
  earlierUnanswered: [
    "Esto no se ha enviado, porque lo anterior aún esperaba respuesta. Mira primero en qué queda.",
    "This was not sent, as the last one was still waiting for its answer. See what becomes of that first.",
  ],
  wentThrough: ["Ha llegado, y está hecho.", "It went through."],
  refusedMeanwhile: ["Lo último que enviaste no se ha hecho: {why}", "What you last sent was refused: {why}"],
  tooOldToSend: [
    "Algo que enviaste lleva un día sin respuesta, y no está en el diario. Ya no se reintentará.",
    "Something that you sent has had no answer for a day, and is not in the log. It will not be retried.",
  ],
};
