"""Write the published contracts in schema/ from the code, or check that they have not drifted from it.

Usage: python -m tools.schemas write|check
"""

import json
import sys
from pathlib import Path

from tirada_service.features.archives.format import json_schema
from tirada_service.transports.graphql.schema import schema
from tirada_service.transports.rest.openapi import describe
from tirada_service.transports.rest.routes import ENDPOINTS

FOLDER = Path(__file__).resolve().parent.parent / "schema"


def contracts() -> dict[str, str]:
    return {
        "schema.graphql": schema().as_str() + "\n",
        "openapi.json": as_text(describe(ENDPOINTS)),
        "export.schema.json": as_text(json_schema()),
    }


def as_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def main(mode: str) -> int:
    drifted = False
    for name, text in contracts().items():
        path = FOLDER / name
        if mode == "write":
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"schema/{name} differs from the code. Run `make schema`, and commit the result.")
            drifted = True
    return int(drifted)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if sys.argv[1:] in (["write"], ["check"]) else __doc__)
