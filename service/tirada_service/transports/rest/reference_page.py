"""The OpenAPI description as one page of HTML, which loads nothing and runs nothing."""

import json
import re
import shlex
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from urllib.parse import quote, urlencode

from pydantic.alias_generators import to_snake

from tirada_service.transports.rest.json_schemas import Schema, without_null

SERVER = "\0server\0"
"""Stands for the server's address, which each request may know by another name."""

_BOUNDS = (
    ("minimum", "maximum", ""),
    ("minLength", "maxLength", " characters"),
    ("minItems", "maxItems", " entries"),
)


def render(description: Schema) -> str:
    info, components = description["info"], description["components"]
    operations = [
        (method.upper(), path, operation)
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    ]
    menu, chapters = [], []
    for tag in description["tags"]:
        anchor = "on-" + tag["name"].lower().replace(" ", "-")
        menu.append(f'<a class="group" href="#{anchor}">{tag["name"]}</a>')
        chapters.append(f'<h2 id="{anchor}">{tag["name"]}</h2>{_prose(tag["description"])}')
        for method, path, operation in operations:
            if tag["name"] in operation["tags"]:
                menu.append(f'<a href="#{operation["operationId"]}">{_route(method, path)}</a>')
                chapters.append(_operation(method, path, operation, components))
    failures = _rows(
        _row(str(answer["x-status"]), "", answer["description"])
        for answer in components["responses"].values()
    )
    types = "".join(
        f'<section id="{name}"><h3>{name}</h3>{_prose(schema["description"])}{_members(schema)}</section>'
        for name, schema in components["schemas"].items()
        if not name.endswith("Request")
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tirada REST reference</title><link rel="icon" href="data:,">
<style>{files(__package__).joinpath("reference.css").read_text(encoding="utf-8")}</style></head>
<body><nav aria-label="Routes">{"".join(menu)}
<a class="group" href="#failures">Failures</a><a class="group" href="#types">Types</a></nav>
<main><h1>{info["title"]} <small>REST reference, {info["version"]}</small></h1>{_prose(info["description"])}
<p>In the examples, set <code>$TOKEN</code> and each <code>…_ID</code> to your own.
For tools, there is <a href="openapi.json">openapi.json</a>.</p>
{"".join(chapters)}
<h2 id="failures">Failures</h2><p>Each is a <a href="#Problem">Problem</a>.</p>{failures}
<h2 id="types">Types</h2>{types}</main></body></html>
"""


def _operation(method: str, path: str, operation: Schema, components: Schema) -> str:
    parameters = [each for each in operation["parameters"] if "$ref" not in each]
    html = f'<section id="{operation["operationId"]}"><h3>{_route(method, path)}</h3>'
    html += _prose(operation["description"])
    html += f"<pre>{escape(_curl(method, path, operation, parameters), quote=False)}</pre>"
    if parameters:
        html += "<h4>Parameters</h4>" + _rows(
            _row(
                p["name"], f"{_type(p['schema'])}, in the {p['in']}", p["description"], required=p["required"]
            )
            for p in parameters
        )
    if content := operation.get("requestBody", {}).get("content"):
        name = next(iter(content.values()))["schema"].get("$ref", "").rpartition("/")[2]
        html += "<h4>Body</h4>"
        html += _members(components["schemas"][name]) if name else f"<p>{_contents(content)}</p>"
    answers = [
        _row(status, _contents(answer.get("content", {})), answer["description"])
        for status, answer in operation["responses"].items()
        if "$ref" not in answer
    ]
    return f"{html}<h4>Answer</h4>{_rows(answers)}</section>"


def _curl(method: str, path: str, operation: Schema, parameters: list[Schema]) -> str:
    named = re.sub(
        r"/(?:d12-)?(\w+)s/{id}", lambda found: found[0].replace("{id}", f"{{{found[1]}Id}}"), path
    )
    query = {each["name"]: each["example"] for each in parameters if "example" in each}
    url = SERVER + re.sub(
        r"{(\w+)}", lambda found: quote(query.pop(found[1], to_snake(found[1]).upper())), named
    )
    if query:
        spelled = {name: json.dumps(each) if isinstance(each, bool) else each for name, each in query.items()}
        url += "?" + urlencode(spelled, doseq=True)
    content = operation.get("requestBody", {}).get("content", {})
    lines = [f"curl {'' if method == ('POST' if content else 'GET') else f'-X {method} '}'{url}'"]
    if {} not in operation["security"]:
        lines.append('-H "Authorization: Bearer $TOKEN"')
    for media, body in list(content.items())[:1]:
        if "example" in body:
            lines.append(f"--json {shlex.quote(json.dumps(body['example'], ensure_ascii=False))}")
        else:
            lines.append(f"-H 'Content-Type: {media}' --data-binary @FILE")
    return " \\\n  ".join(lines)


def _members(schema: Schema) -> str:
    if "enum" in schema:
        if described := schema.get("x-enumDescriptions"):
            return _rows(_row(value, "", described.get(value, "")) for value in schema["enum"])
        return "<p>" + ", ".join(f"<code>{escape(value)}</code>" for value in schema["enum"]) + "</p>"
    if "anyOf" in schema:
        return f"<p>{_type(schema)}</p>"
    is_input = schema.get("additionalProperties") is False
    return _rows(
        _row(
            name,
            _type(without_null(field) if is_input else field),
            field.get("description", ""),
            required=is_input and name in schema.get("required", ()),
        )
        for name, field in schema["properties"].items()
    )


def _type(schema: Schema) -> str:
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if name := schema.get("$ref", "").rpartition("/")[2]:
        text = f'<a href="#{name}">{name}</a>'
    else:
        names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        text = " or ".join(
            f"list of {_type(schema['items'])}" if each == "array" else str(schema.get("format", each))
            for each in names
        )
    for low, high, unit in _BOUNDS:
        if high in schema:
            text += f", {f'{schema[low]:,}' if low in schema else 'up'} to {schema[high]:,}{unit}"
        elif low in schema:
            text += f", {schema[low]:,} or more{unit}"
    return text + (f", {escape(json.dumps(schema['default']))} by default" if "default" in schema else "")


def _contents(content: Schema) -> str:
    return ", ".join(
        escape(media) if body["schema"].get("type") in ("string", "object") else _type(body["schema"])
        for media, body in content.items()
    )


def _route(method: str, path: str) -> str:
    breakable = escape(path).replace("/", "<wbr>/")
    return f'<span class="method {method.lower()}">{method}</span> <code>{breakable}</code>'


def _row(name: str, note: str, description: str, *, required: bool = False) -> str:
    mark = ' <span class="required">required</span>' if required else ""
    return (
        f"<div><dt><code>{escape(name)}</code>{mark}</dt>"
        f'<dd>{_prose(description)}<span class="note">{note}</span></dd></div>'
    )


def _rows(rows: Iterable[str]) -> str:
    return f"<dl>{''.join(rows)}</dl>"


def _prose(text: str) -> str:
    """Paragraphs and code spans, which is all the Markdown that descriptions use."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return "".join(f"<p>{paragraph}</p>" for paragraph in marked.split("\n\n") if paragraph)
