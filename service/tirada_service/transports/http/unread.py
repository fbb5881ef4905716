"""Answers that clients have not read yet, which stay in this process's memory until they do."""

from asyncio import WriteTransport

from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode
from tirada_service.settings import MIB
from tirada_service.work.shares import Share

MOST_UNREAD_BYTES = 16 * MIB


class UnreadAnswers:
    def __init__(self) -> None:
        self._shares: dict[WriteTransport, Share] = {}

    def sent(self, share: Share, transport: WriteTransport | None) -> None:
        if transport and transport.get_write_buffer_size():
            self._shares[transport] = share

    def require_few(self, share: Share) -> None:
        if not self._shares:
            return
        self._shares = {each: its for each, its in self._shares.items() if each.get_write_buffer_size()}
        unread = sum(each.get_write_buffer_size() for each, its in self._shares.items() if its is share)
        if unread > MOST_UNREAD_BYTES:
            raise RequestError(
                RequestErrorCode.RATE_LIMITED,
                f"Hay más de {MOST_UNREAD_BYTES} bytes de respuestas anteriores sin leer. Léelas y reintenta.",
                f"More than {MOST_UNREAD_BYTES} bytes of earlier answers are unread. Read them, and try again.",
            )
