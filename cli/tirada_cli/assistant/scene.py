"""The table in a few lines. An assistant reads them again and again, so each part has its share of the room."""

from collections.abc import Iterable, Iterator
from typing import Any

from tirada_cli.client.remote import Remote

Json = dict[str, Any]

# In bytes of UTF-8. Ten characters and their fight leave room for a few events, whatever people have typed.
_ROOM = 3_900
_LEAST_FOR_EVENTS = 600
_CHARACTER, _EVENT, _NAME = 200, 280, 40

_MOST = 20
"""Of the party, of the NPCs, and of those in fights."""
_MOST_FIGHTS = 3

EVENT_FIELDS = "actor summary secret undone"
_TABLE = f"""{{
  viewer {{ label role }}
  campaign {{
    name system
    encounters {{ name round current {{ characterId name }} combatants {{ characterId name out }} }}
    events(last: 8) {{ nodes {{ {EVENT_FIELDS} }} }}
  }}
}}"""
_GAMES = {
    "TWO_D6": (
        "2d6",
        "character",
        """Character { id name npc mine visibility dead sheet {
          className health maxHealth defense absorption gold conditions { name rounds }
          inventory { equipped quantity item { name } } naturalWeapons { name } spells { spell { name } }
        } }""",
    ),
    "D12": (
        "d12",
        "d12Character",
        """D12Character { id name npc mine visibility sheet {
          fallen healthCounter counters { name value maximum } conditions { name rounds }
          attributes { name circles } skills { name circles } weapons { name } traits { name } gifts { name }
        } }""",
    ),
}
"""What each is called, the query for one of its characters, and what to read of it."""
_VISIBILITIES = {"ON_STAGE": "sheet hidden from players", "OFFSTAGE": "players do not know of it"}


def read_scene(remote: Remote) -> str:
    table = remote.graphql(_TABLE)
    viewer, campaign = table["viewer"], table["campaign"]
    game, field, fragment = _GAMES[campaign["system"]]
    fights = campaign["encounters"][-_MOST_FIGHTS:]
    fighting = [each["characterId"] for fight in fights for each in fight["combatants"]]
    characters, more = _characters(remote, field, fragment, fighting[:_MOST])
    lines = [
        f"{_name(campaign)}, a campaign of the {game} game. "
        f"You are {_clipped(viewer['label'], _NAME)}, with the role {viewer['role']}.",
        *_section("Party", (_character(each) for each in characters if not each["npc"])),
        *_section("NPCs", (_character(each) for each in characters if each["npc"])),
        *["There are more characters. The command `/sheet NAME` shows any."] * more,
        *map(_fight, fights),
        *["Older fights are running too."] * (len(campaign["encounters"]) > len(fights)),
    ]
    room = max(_LEAST_FOR_EVENTS, _ROOM - len("\n".join(lines).encode()))
    latest = list(_within(room, (event_line(each, _EVENT) for each in reversed(campaign["events"]["nodes"]))))
    return "\n".join([*lines, *_section("Last events", reversed(latest))])


def event_line(event: Json, room: int) -> str:
    marks = "".join(f" ({mark})" for mark in ("secret", "undone") if event[mark])
    return _clipped(f"{_clipped(event['actor'], _NAME)}{marks}: {event['summary']}", room)


def _characters(remote: Remote, field: str, fragment: str, fighting: list[str]) -> tuple[list[Json], bool]:
    """The reader's own, the first of the party and of the NPCs, and those who fight. And whether there are more."""
    pages = " ".join(
        f"{alias}: {field}s({kind}, first: {_MOST}) {{ nodes {{ ...shown }} pageInfo {{ hasNextPage }} }}"
        for alias, kind in (("own", "mine: true, npc: false"), ("party", "npc: false"), ("npcs", "npc: true"))
    )
    fighters = " ".join(f'at{place}: {field}(id: "{id}") {{ ...shown }}' for place, id in enumerate(fighting))
    found = remote.graphql(f"{{ campaign {{ {pages} }} {fighters} }} fragment shown on {fragment}")
    lists = found.pop("campaign").values()
    everyone = [*(each for page in lists for each in page["nodes"]), *filter(None, found.values())]
    return list({each["id"]: each for each in everyone}.values()), any(
        page["pageInfo"]["hasNextPage"] for page in lists
    )


def _character(character: Json) -> str:
    """What matters most comes first, since the end may be cut."""
    sheet = character["sheet"]
    marks = _listed(
        character["mine"] and "yours",
        character.get("dead") and "dead",
        sheet and sheet.get("fallen") and "fallen",
        _VISIBILITIES.get(character["visibility"]),
    )
    head = _name(character) + (marks and f" ({marks})")
    if not sheet:
        return head
    conditions = _listed(*map(_condition, sheet["conditions"]))
    health, *rest = _two_d6(sheet) if "health" in sheet else _d12(sheet)
    return _clipped(f"{head}: {'; '.join(filter(None, [health, conditions, *rest]))}", _CHARACTER)


def _two_d6(sheet: Json) -> list[str]:
    items = sorted(sheet["inventory"], key=lambda line: not line["equipped"])
    return [
        f"health {sheet['health']}/{sheet['maxHealth']}",
        _listed(sheet["className"], *(f"{each} {sheet[each]}" for each in ("defense", "absorption", "gold"))),
        _titled("spells", (each["spell"]["name"] for each in sheet["spells"])),
        _titled("has", [*(each["name"] for each in sheet["naturalWeapons"]), *map(_item, items)]),
    ]


def _d12(sheet: Json) -> list[str]:
    counters = sorted(sheet["counters"], key=lambda each: each["name"] != sheet["healthCounter"])
    health, *others = [*map(_counter, counters)] or [""]
    return [
        health,
        _listed(*others),
        *(_titled(part, (each["name"] for each in sheet[part])) for part in ("weapons", "traits", "gifts")),
        _listed(*(f"{each['name']} {each['circles']}" for each in sheet["attributes"] + sheet["skills"])),
    ]


def _condition(condition: Json) -> str:
    return _name(condition) + ("" if condition["rounds"] is None else f" ({condition['rounds']} more turns)")


def _counter(counter: Json) -> str:
    return f"{_name(counter)} {counter['value']}" + (
        "" if counter["maximum"] is None else f"/{counter['maximum']}"
    )


def _item(line: Json) -> str:
    quantity = f"{line['quantity']} × " * (line["quantity"] > 1)
    return f"{quantity}{line['item']['name']}{' (equipped)' * line['equipped']}"


def _fight(fight: Json) -> str:
    title = f"Fight {_name(fight)}" if fight["name"] else "Fight"
    turn = f"{_name(fight['current'])}'s turn" if fight["current"] else "the GM's turn"
    order = [_name(each) + " (out)" * each["out"] for each in fight["combatants"]]
    rest = order[_MOST:] and f"and {len(order) - _MOST} more"
    return f"{title}: round {fight['round']}, {turn}. Order: {_listed(*order[:_MOST], rest)}."


def _section(title: str, entries: Iterable[str]) -> list[str]:
    lines = [f"- {entry}" for entry in entries]
    return lines and [f"{title}:", *lines]


def _titled(title: str, names: Iterable[str]) -> str:
    return (listed := _listed(*names)) and f"{title} {listed}"


def _listed(*parts: Any) -> str:
    return ", ".join(filter(None, parts))


def _within(room: int, lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if (room := room - len(f"\n- {line}".encode())) < 0:
            return
        yield line


def _name(named: Json) -> str:
    return _clipped(named["name"], _NAME)


def _clipped(text: str, room: int) -> str:
    """On one line, so that nobody's words pass for another entry."""
    line = " ".join(text.split()).encode()
    return (
        line.decode() if len(line) <= room else line[: room - len("…".encode())].decode(errors="ignore") + "…"
    )
