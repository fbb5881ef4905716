"""The fixtures of each format, and exports as lists of lines that a test can change."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "fixtures" / "format-1"
FOLDERS = sorted(FOLDER.parent.glob("format-*"))


def fixture(name, folder=FOLDER):
    return json.loads((folder / name).read_text(encoding="utf-8"))


def export_of(game, folder=FOLDER):
    return (folder / f"{game}.export.jsonl").read_bytes()


def store_as_released(redis, game, folder):
    """Put a campaign's keys in Redis as they were stored. Gives its id."""
    id = fixture(f"{game}.seats.json", folder)["id"]
    store_keys(redis, id, fixture(f"{game}.stored.json", folder))
    return id


def store_keys(redis, id, stored):
    with redis.pipeline() as writes:
        for name, (kind, held) in stored.items():
            key, held = f"tirada:c:{id}:{name}", _as_bytes(held)
            if kind == "hash":
                writes.hset(key, mapping=held)
            elif kind == "zset":
                writes.zadd(key, dict(held))
            elif kind == "string":
                writes.set(key, held)
            else:
                for entry_id, fields in held:
                    writes.xadd(key, fields, entry_id)
        if id != "shared":
            writes.sadd("tirada:campaigns", id)
        writes.execute()


def _as_bytes(held):
    """A fixture has the bytes that are not UTF-8 as lone surrogates."""
    if isinstance(held, dict):
        return {_as_bytes(key): _as_bytes(value) for key, value in held.items()}
    if isinstance(held, list):
        return [_as_bytes(each) for each in held]
    return held.encode(errors="surrogateescape") if isinstance(held, str) else held


def lines_of(file):
    return [json.loads(line) for line in file.splitlines()]


def file_of(lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def of_type(lines, kind):
    return [line for line in lines if line["type"] == kind]


def gold_by_history(lines):
    """What each character's gold has changed by, according to the events."""
    gained = {line["character"]["id"]: 0 for line in of_type(lines, "character")}
    for line in of_type(lines, "event"):
        for difference in line["event"].get("differences", ()):
            if difference["path"] == ["two_d6", "gold"]:
                gained[difference["record"].removeprefix("character:")] += difference["amount"]
    return gained


def gold_on_sheets(lines):
    return {
        each["character"]["id"]: each["character"]["two_d6"]["gold"] for each in of_type(lines, "character")
    }


def as_far_as(known, answer):
    """An answer without the fields that have been added since `known` was given."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {key: as_far_as(known[key], value) for key, value in answer.items() if key in known}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return [as_far_as(*pair) for pair in zip(known, answer, strict=True)]
    return answer
