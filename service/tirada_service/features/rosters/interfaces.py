"""Naming a roster's options as the person who reads a message would give them."""

from enum import StrEnum
from typing import Literal

from tirada_rules.text import Text, say, verbatim

_ON_THE_PAGE = {
    "sheet": Text("Pestaña del libro", "Workbook tab"),
    "encoding": Text("Codificación del CSV", "CSV encoding"),
    "npc": Text("Son PNJ", "They are NPCs"),
}


class RosterInterface(StrEnum):
    """Where a roster was sent from. Advice says `?sheet=`, `--sheet` or the label on the table page."""

    REST = "REST"
    COMMAND_LINE = "COMMAND_LINE"
    PAGE = "PAGE"

    def option(self, name: Literal["sheet", "encoding", "npc"]) -> Text:
        if self is RosterInterface.PAGE:
            return say("la opción «{label}»", 'the option "{label}"', label=_ON_THE_PAGE[name])
        if self is RosterInterface.COMMAND_LINE:
            return verbatim(f"--{name}")
        return verbatim("?npc=true" if name == "npc" else f"?{name}=")

    @property
    def name_the_encoding(self) -> Text:
        return say(
            "Guárdalo como CSV UTF-8, o indica su codificación, como mac_roman o cp850, con {option}.",
            "Save it as CSV UTF-8, or name its encoding, such as mac_roman or cp850, with {option}.",
            option=self.option("encoding"),
        )

    @property
    def read_as_npcs(self) -> Text:
        return say("Si son PNJ, usa {option}.", "If they are NPCs, use {option}.", option=self.option("npc"))
