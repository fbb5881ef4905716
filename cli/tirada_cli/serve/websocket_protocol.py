"""uvicorn's WebSocket, mended for a client that does not read."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class WebSocketProtocol(WebSocketsSansIOProtocol):
    def handle_ping(self) -> None:
        """Its pongs would pile up without end."""
        if self.writable.is_set():
            super().handle_ping()
        else:
            self.conn.data_to_send()

    def keepalive_timeout(self) -> None:
        """A close waits until all that was written has been read."""
        super().keepalive_timeout()
        if self.transport.get_write_buffer_size():
            self.transport.abort()
