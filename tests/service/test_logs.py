import json
import logging
import subprocess
import sys

import pytest

from tests.support.processes.servers import environment
from tirada_service.logs import JsonFormatter, request_id
from tirada_service.settings import Settings


def logged(message, **extra):
    record = logging.makeLogRecord({"name": "tirada_service.transports.asgi", "msg": message, **extra})
    line = JsonFormatter(Settings(admin_key="the-admin-key")).format(record)
    assert len(line.encode().splitlines()) == 1
    return json.loads(line)


def test_a_line_holds_the_extra_fields_and_the_id_of_its_request():
    previous = request_id.set("r1")
    inside = logged("Rolled", status=200, dice=(3, 4), campaign={"id": "c1"})
    request_id.reset(previous)

    assert inside.items() >= {"request_id": "r1", "status": 200, "dice": [3, 4], "message": "Rolled"}.items()
    assert inside["campaign"] == {"id": "c1"}
    assert "request_id" not in logged("Idle")


@pytest.mark.parametrize("text", ['Íñigo\n{"level": "ERROR"}', "\x1b[2J", "\ud800", "100%s"], ids=ascii)
def test_a_users_text_stays_text(text):
    assert logged(text, character=text).items() >= {"message": text, "character": text}.items()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Authorization: Bearer s3cr3t was sent", "Authorization: Bearer [hidden] was sent"),
        ("redis://:s3c@r3t@valkey:6379/0 is down", "redis://:[hidden]@valkey:6379/0 is down"),
        ("unix:///socket?password=s3cr3t&db=1", "unix:///socket?password=[hidden]&db=1"),
        ("GET /files/j1/s3cr3t/sheets.pdf failed", "GET /files/[hidden] failed"),
        (f"tirada_account_{'a' * 24}_{'b' * 24}_s3cr3t came", "tirada_account_[hidden] came"),
        ("compared with the-admin-key", "compared with [hidden]"),
        ("http://localhost:8000/files/{job}", "http://localhost:8000/files/{job}"),
    ],
)
def test_a_secret_is_hidden_wherever_it_comes(text, kept):
    line = logged(text, details=[{"text": text}], exc_info=(ValueError, ValueError(text), None))

    assert line["message"] == line["details"][0]["text"] == kept
    assert line["exception"] == f"ValueError: {kept}"


def test_a_field_named_as_a_secret_is_hidden():
    line = logged("Joined", token="s3cr3t", headers={"Authorization": "s3cr3t"}, token_id="t1")

    assert "s3cr3t" not in str(line)
    assert line["token_id"] == "t1"


def test_a_process_writes_only_json_and_no_library_chatter():
    script = """
import logging, warnings
from tirada_service import logs, settings
logs.configure(settings.Settings())
logging.getLogger("tirada_worker.runner").debug("ours")
logging.getLogger("uvicorn.error").debug("a frame with a token")
logging.getLogger("rq.worker").setLevel("INFO")
logging.getLogger("rq.worker").info("a job's arguments")
logging.getLogger("uvicorn.access").warning("a path")
warnings.warn("careful")
1 / 0
"""
    result = subprocess.run(
        [sys.executable, "-c", script], env=environment(log_level="DEBUG"), capture_output=True, check=False
    )

    lines = [json.loads(line) for line in result.stderr.splitlines()]
    assert [line["level"] for line in lines] == ["DEBUG", "WARNING", "CRITICAL"]
    assert "careful" in lines[1]["message"]
    assert "ZeroDivisionError" in lines[2]["exception"]
