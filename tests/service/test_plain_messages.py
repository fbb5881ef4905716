"""A message that a player can cause speaks of the game, and not of the API."""

import ast
from pathlib import Path

import tirada_rules
import tirada_service
from tests.support.contracts.api_names import api_names_in

# Only a program that builds its own input can cause these, and its author needs the names.
FOR_PROGRAMMERS = {
    "actions/catalog.py": ["priceSet"],
    "encounters/stepping.py": ["encounterId"],
    "actions/fighters.py": ["BEST", "MELEE", "SHOT"],
    "actions/simulations.py": ["upTo"],
    "two_d6/muster.py": ["BEST"],
    "members/tokens.py": ["memberId"],
    "actions/skills.py": ["characterId"],
    "two_d6/archive.py": ["SHOOTING", "WEAPON"],
    "rosters/delimited.py": ["PNG"],
}


def messages(source):
    """The texts of every call that is given two, as a message is in Spanish and in English."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            texts = [text for each in call.args if " " in (text := literal_part(each))]
            yield from texts if len(texts) == 2 else ()


def literal_part(node):
    if isinstance(node, ast.JoinedStr):
        return " ".join(map(literal_part, node.values))
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def test_only_messages_for_programmers_use_the_names_of_the_api():
    service = Path(tirada_service.__file__).parent
    folders = [
        Path(tirada_rules.__file__).parent,
        *(service / each for each in ("engine", "features", "games", "model")),
    ]
    found = {}
    for path in (path for folder in folders for path in folder.rglob("*.py")):
        if names := api_names_in(" ".join(messages(path.read_text(encoding="utf-8")))):
            found[f"{path.parent.name}/{path.name}"] = names
    assert found == FOR_PROGRAMMERS
