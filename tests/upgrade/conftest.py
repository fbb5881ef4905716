import json
import threading
from contextlib import ExitStack
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.processes.releases import installed


@pytest.fixture(scope="session")
def release():
    """Gives a version's source tree and its interpreter."""
    with ExitStack() as stack:
        yield cache(lambda version: stack.enter_context(installed(version)))


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.ids.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["id"])
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def receiver():
    """Where webhooks post. It keeps the `ids` of their events."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.ids, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()
