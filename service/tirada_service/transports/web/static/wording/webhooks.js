/** Webhooks. */

/** @satisfies {import("../wording.js").Phrases} */
export const WEBHOOKS = {
  webhooks: ["Webhooks", "Webhooks"],
  webhooksWhy: [
    "Envían lo que pasa en la mesa a un canal de Discord o a un programa. Lo secreto no sale.",
    "They post what happens at the table to a Discord channel or a program. Nothing secret goes out.",
  ],
  webhookNew: ["Nuevo webhook", "New webhook"],
  webhookFor: ["Para", "For"],
  webhook_DISCORD: ["Un canal de Discord", "A Discord channel"],
  webhook_EVENT: ["Un programa", "A program"],
  webhookAddress: ["Dirección", "Address"],
  webhookAddressHint: [
    "La de Discord se crea en los ajustes del canal.",
    "Discord's is made in the channel's settings.",
  ],
  webhookSecret: ["Secreto de firma", "Signing secret"],
  webhookSecretWhy: [
    "Con este secreto, tu programa comprueba que cada envío viene de aquí. Solo se muestra ahora.",
    "With this secret, your program checks that each post comes from here. It is shown only now.",
  ],
  webhookSomeEvents: ["Solo algunos eventos", "Only some events"],
  webhookDelivered: ["Última entrega: {when}", "Last delivery: {when}"],
  webhookNothingYet: ["Aún sin entregas", "No delivery yet"],
  webhookLastError: ["Último fallo: {error}", "Last failure: {error}"],
  webhookFailing: [
    "Falla desde: {when}. Los eventos esperan, porque {error}",
    "Failing since {when}. Events are waiting, because {error}",
  ],
  webhookFails: ["Falla", "Failing"],
  webhookRefuses: ["no da permiso para enviar ({status})", "it gives no permission to post ({status})"],
  webhookGone: ["no hay nada en esa dirección ({status})", "there is nothing at that address ({status})"],
  webhookBusy: ["pide que se espere ({status})", "it asks for a wait ({status})"],
  webhookForum: [
    "el canal es un foro: la dirección debe acabar en ?thread_id= y el id de un hilo",
    "the channel is a forum: the address must end in ?thread_id= and a thread's id",
  ],
  webhookPassedOver: [
    "Discord rechazó un mensaje por su texto, y se omitió",
    "Discord refused one message for its words, and it was left out",
  ],
  webhook_INTERNAL: ["este servidor tuvo un error", "this server had an error"],
  webhookAnswered: ["respondió {status}", "it answered {status}"],
  webhook_TIMEOUT: ["no respondió a tiempo", "it did not answer in time"],
  webhook_UNKNOWN_HOST: ["esa dirección no existe", "there is no such address"],
  webhook_CONNECTION_FAILED: ["no se pudo conectar", "it could not be reached"],
  webhook_ADDRESS_NOT_ALLOWED: ["la dirección no es pública", "the address is not public"],
  webhookOff: ["Apagado", "Off"],
  webhookTurnOn: ["Encender", "Turn on"],
  webhookTurnOff: ["Apagar", "Turn off"],
  webhookTest: ["Probar", "Test"],
  webhookTestWhy: [
    "La prueba escribe una nota en el diario, que todos ven y cada webhook recibe.",
    "A test writes a note in the log, which everyone sees and every webhook is sent.",
  ],
  webhookTestNote: ["Probando un webhook.", "Testing a webhook."],
  webhookWaiting: ["Esperando a que llegue…", "Waiting for it to arrive…"],
  webhookArrived: ["Ha llegado.", "It has arrived."],
  webhookFailed: ["No ha llegado. Último fallo: {error}.", "It has not arrived. Last failure: {error}."],
  webhookSilent: [
    "Aún no ha llegado. Los envíos los hace un worker: ¿hay alguno en marcha?",
    "It has not arrived yet. A worker does the posting: is one running?",
  ],
  webhookRemove: ["Borrar webhook", "Remove the webhook"],
  webhookRemoveWhy: [
    "No se le enviará nada más, y su secreto se pierde.",
    "Nothing more will be posted to it, and its secret is lost.",
  ],
};
