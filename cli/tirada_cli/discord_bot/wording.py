"""What the bot says of its own. All that is about the game is worded by the server."""

from tirada_rules.text import Text

STARTED = Text(
    "Empieza {name}, con {gm} de DJ. /ayuda lista las órdenes.",
    "{name} begins, with {gm} as its GM. /help lists the commands.",
)
LINKED = Text("En este canal se juega {name}.", "This channel now plays {name}.")
WHO_IS_WHO = Text(
    "Aquí todos entran como jugadores nuevos. Para seguir siendo quien eres en la campaña, que su DJ dé a tu miembro "
    "el id externo {id}",
    "Everyone here joins as a new player. To stay who you are in the campaign, have its GM give your member the "
    "external id {id}",
)
UNLINKED = Text("En este canal ya no se juega {name}.", "This channel no longer plays {name}.")
WAY_BACK = Text(
    "La campaña sigue en el servidor. Este enlace la abre durante un día: expórtala, o invita a un DJ.",
    "The campaign stays on the server. This link opens it for a day: export it, or invite a GM.",
)
OWN_LINK = Text(
    "Tu sitio en la mesa, durante un día. Quien tenga este enlace juega como tú:",
    "Your seat at the table, for a day. Whoever has this link plays as you:",
)
END_TURN = Text("Terminar el turno", "End the turn")

NO_CAMPAIGN = Text(
    "Este canal no tiene campaña. Quien pueda gestionarlo empieza una con /campaña crear.",
    "This channel has no campaign. Whoever may manage it starts one with /campaign start.",
)
CHANNEL_TAKEN = Text(
    "Este canal ya tiene campaña. Para cambiarla, usa antes /campaña desvincular.",
    "This channel has a campaign already. To change it, first use /campaign unlink.",
)
CAMPAIGN_TAKEN = Text(
    "Esa campaña ya se juega en otro canal. Usa antes allí /campaña desvincular.",
    "That campaign is played in another channel. First use /campaign unlink there.",
)
NOT_A_MANAGER = Text(
    "Eso solo lo hace quien puede gestionar este canal.",
    "Only those who may manage this channel can do that.",
)
NOT_FOR_A_BOT = Text(
    "Esa invitación no deja al bot actuar por los jugadores. Pide al DJ una con delegate.",
    "That invitation does not let the bot act for players. Ask the GM for one with delegate.",
)
CONFIRM = Text(
    "Para confirmarlo, escribe el nombre de la campaña: ", "To confirm it, type the campaign's name: "
)
THE_GMS_TURN = Text("Ese turno es del DJ.", "That turn is the GM's.")
NO_SUCH_TURN = Text(
    "Ese turno no es de la campaña de este canal.", "That turn is not of this channel's campaign."
)
NO_ANSWER = Text(
    "Tirada no responde. Puede que se haya hecho: mira la historia de la /mesa antes de repetirlo.",
    "Tirada is not answering. It may have been done: look at the history on the /table before you repeat it.",
)
BROKEN = Text(
    "El bot ha fallado. Quien lo administra tiene el motivo en su registro.",
    "The bot has failed. Whoever runs it has the cause in its log.",
)
