/** Members and links. */

/** @satisfies {import("../wording.js").Phrases} */
export const MEMBERS = {
  GM: ["DJ", "GM"],
  PLAYER: ["Jugador", "Player"],
  OBSERVER: ["Observador", "Observer"],
  role: ["Papel", "Role"],
  members: ["A la mesa", "At the table"],
  invite: ["Invitar", "Invite"],
  plays: ["Lleva a", "Plays"],
  makeLink: ["Crear enlace", "Make the link"],
  invitationWhy: [
    "Que lo escanee, o envíaselo. Es para una sola persona, y solo se muestra ahora.",
    "Have them scan it, or send it to them. It is for one person, and is shown only now.",
  ],
  link: ["Enlace", "Link"],
  newLink: ["Nuevo enlace", "New link"],
  noLinks: ["No le queda ningún enlace.", "No link is left."],
  inUseHere: ["El que usas aquí", "The one in use here"],
  revoke: ["Revocar", "Revoke"],
  linkRevoked: ["Enlace revocado.", "The link is revoked."],
  removeMember: ["Quitar de la mesa", "Remove from the table"],
  removeMemberWhy: [
    "Los enlaces de {name} dejarán de servir. Sus personajes se quedan.",
    "The links of {name} will stop working. Their characters stay.",
  ],
  qrCode: ["Código QR del enlace", "QR code of the link"],
  copy: ["Copiar", "Copy"],
  copied: ["Copiado", "Copied"],
  copyByHand: ["Está seleccionado: cópialo tú.", "It is selected: copy it yourself."],
  onlyThisComputer: [
    "Este enlace solo funciona en este ordenador. Para los móviles de la mesa, arranca Tirada con --host 0.0.0.0 y una TIRADA_ADMIN_KEY, y ábrela por su dirección de red.",
    "This link works only on this computer. For the phones at the table, start Tirada with --host 0.0.0.0 and a TIRADA_ADMIN_KEY, and open it at its network address.",
  ],
  myLink: ["Mi enlace", "My link"],
  myLinkWhy: [
    "Abre tu sitio en otro dispositivo. Quien lo tenga actúa como tú.",
    "It opens your seat on another device. Whoever has it acts as you.",
  ],
  keepLink: ["Guarda tu enlace de DJ.", "Keep your GM link."],
  keepLinkWhy: [
    "Si este navegador olvida la campaña, es tu forma de volver.",
    "If this browser forgets the campaign, it is your way back in.",
  ],
  showMyLink: ["Ver mi enlace", "Show my link"],
  linkKept: ["Ya lo tengo", "I have kept it"],
  revokeWhy: [
    "Quien use este enlace de {name} saldrá de la mesa al instante. No se puede deshacer.",
    "Whoever uses this link of {name} leaves the table at once. It cannot be undone.",
  ],
};
