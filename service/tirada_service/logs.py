"""Logs: one JSON object a line on standard error, with no secret in them."""

import json
import logging
import re
import sys
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from types import TracebackType

import orjson

from tirada_service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
"""Set while a request is handled; every line logged meanwhile carries it."""

_HIDDEN = "[hidden]"

_OUR_LOGGERS = ("tirada", "tirada_service", "tirada_worker", "tirada_cli")
_NOT_EXTRA = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime", "color_message"}

_SECRET_NAME = r"(?:token|secret|password|authorization|admin_key)"
_SECRET_FIELD = re.compile(rf"{_SECRET_NAME}$", re.IGNORECASE)
_SECRET_IN_TEXT = re.compile(
    rf"""
      (\bBearer\s+) [^\s"']+
    | (://[^\s:/@]*:) [^\s/]+ (?=@)          # the password of a URL
    | ([?&\#]\w*{_SECRET_NAME}=) [^\s&"']+
    | (tirada_(?:account_)?) [0-9a-f]{{24}}_\w+  # a token
    | (/files/) [^\s"'?{{]+                   # the link to a job's file is all that it takes to read it
    """,
    re.IGNORECASE | re.VERBOSE,
)


def configure(settings: Settings) -> None:
    """Send this process's logs, warnings and uncaught errors to standard error as JSON."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(settings))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Below WARNING, libraries log URLs, headers and WebSocket frames, and tokens with them.
    library_level = max(level, logging.WARNING)
    logging.basicConfig(handlers=[handler], level=library_level, force=True)
    # RQ lowers the level of its own logger, so the root's level is not enough.
    handler.addFilter(lambda record: record.levelno >= library_level or record.name.startswith(_OUR_LOGGERS))
    for name in _OUR_LOGGERS:
        logging.getLogger(name).setLevel(level)
    logging.getLogger("uvicorn.access").disabled = True
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught


class JsonFormatter(logging.Formatter):
    """Writes a record's `extra=` fields beside its time, level, logger, process and message.

    Code must not log secrets. Hiding them here catches those that arrive inside an error's text.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._admin_key = settings.admin_key.get_secret_value() if settings.admin_key else None

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": self._clean(record.getMessage()),
        }
        if (request := request_id.get()) is not None:
            line["request_id"] = request
        for name, value in vars(record).items():
            if name not in _NOT_EXTRA:
                line.setdefault(name, self._field(name, value))
        if record.exc_info:
            line["exception"] = self._clean(self.formatException(record.exc_info))
        try:
            return orjson.dumps(line).decode()
        except orjson.JSONEncodeError:  # A lone surrogate, or an integer past 64 bits.
            return json.dumps(line, separators=(",", ":"))

    def _field(self, name: str, value: object) -> object:
        return _HIDDEN if _SECRET_FIELD.search(name) else self._clean(value)

    def _clean(self, value: object) -> object:
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, Mapping):
            return {str(name): self._field(str(name), item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._clean(item) for item in value]
        text = str(value).replace(self._admin_key, _HIDDEN) if self._admin_key else str(value)
        return _SECRET_IN_TEXT.sub(rf"\1\2\3\4\5{_HIDDEN}", text)


def _log_uncaught(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("Uncaught error", exc_info=(kind, error, traceback))
