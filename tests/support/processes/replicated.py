"""Replicated servers and their sentinels, as processes on loopback.

with ReplicaSet() as servers, Api(servers.url, redis_replicas=1) as api:
    servers.settle().kill()  # the primary
"""

import random
import socket
from contextlib import ExitStack, suppress

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support.processes.servers import Process, environment, server_program
from tests.support.waiting import wait_until
from tirada_cli.serve.embedded import DURABLE

NAME = "tirada"
# Sentinel's own periods, in milliseconds, cut short so that a test need not sit through them.
# Not `ping-period`: a replica whose last report is five of those old is passed over for promotion, and while
# the primary is down reports come once a second, whatever `info-period` says.
HURRY = {"info-period": 500, "ask-period": 200, "publish-period": 500, "tilt-period": 500}


def spare_port():
    """Below those that systems hand out, so that no connection takes it while its server is down."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", random.SystemRandom().randint(10_000, 32_000))) as it,
        ):
            return it.getsockname()[1]


class Node(Process):
    """A server or a sentinel with a file of settings, which it rewrites as its role changes.

    `tls` is a certificate and its key. It stands for the authority, the server and its clients alike.
    """

    def __init__(self, lines, *arguments, password=None, tls=None):
        super().__init__(env=environment() | {"LC_ALL": "C"})
        self.port, self.password, self.tls = spare_port(), password, tls
        own = [
            "bind 127.0.0.1",
            f"port {0 if tls else self.port}",
            *[f"requirepass {password}"] * bool(password),
        ]
        if tls:
            own += [f"tls-port {self.port}", f"tls-cert-file {tls[0]}", f"tls-key-file {tls[1]}"]
            own += [f"tls-ca-cert-file {tls[0]}", "tls-replication yes", "tls-auth-clients no"]
        (self.folder / "node.conf").write_text("\n".join([*own, *lines, ""]))
        self.command = [server_program(), self.folder / "node.conf", *arguments]

    def ask(self, *command):
        options = {"ssl": True, "ssl_ca_certs": str(self.tls[0])} if self.tls else {}
        options |= {"password": self.password, "socket_timeout": 5, "retry": Retry(NoBackoff(), 0)}
        with Redis("127.0.0.1", self.port, decode_responses=True, protocol=2, **options) as client:
            return client.execute_command(*command)

    def _has_started(self):
        with suppress(RedisError):
            return self.ask("PING")


class Server(Node):
    """As durable as the embedded one. Keywords change its settings: `min_replicas_to_write=1`."""

    def __init__(self, primary=None, *, password=None, tls=None, **config):
        settings = DURABLE | {"save": '""', "repl-diskless-sync-delay": 0, "repl-backlog-size": "64mb"}
        settings |= {name.replace("_", "-"): value for name, value in config.items()}
        settings |= {"masterauth": password} if password else {}
        settings |= {"replicaof": f"127.0.0.1 {primary.port}"} if primary else {}
        super().__init__([f"{name} {value}" for name, value in settings.items()], password=password, tls=tls)
        self.url = f"redis://127.0.0.1:{self.port}"

    def is_primary(self):
        with suppress(RedisError):  # A sentinel hangs up on the clients of a server whose role it changes.
            return self.ask("ROLE")[0] == "master"

    def leads(self, replicas):
        """Whether it is a primary, and just these servers take its writes and answer for them."""
        with suppress(RedisError):
            info = self.ask("INFO", "replication")
            attached = [info[f"slave{n}"] for n in range(info["connected_slaves"])]
            online = {each["port"] for each in attached if each["state"] == "online"}
            if info["role"] == "master" and online == {each.port for each in replicas}:
                self.ask(
                    "PUBLISH", "test", ""
                )  # After a copy, writes flow only once the replica has answered.
                written = self.ask("INFO", "replication")["master_repl_offset"]
                states = (each.ask("INFO", "replication") for each in replicas)
                return all(state.get("slave_repl_offset", -1) >= written for state in states)
        return False


class Sentinel(Node):
    def __init__(self, primary, *, quorum, down_after, hurry, password=None):
        lines = [
            f"sentinel monitor {NAME} 127.0.0.1 {primary.port} {quorum}",
            f"sentinel down-after-milliseconds {NAME} {round(down_after * 1000)}",
            f"sentinel failover-timeout {NAME} {round(down_after * 2000)}",
            *[f"sentinel auth-pass {NAME} {primary.password}"] * bool(primary.password),
        ]
        super().__init__(lines, "--sentinel", password=password, tls=primary.tls)
        self._hurry = hurry

    def view(self):
        return self.ask("SENTINEL MASTER", NAME)

    def _has_started(self):
        started = super()._has_started()
        if started and self._hurry:
            self.ask("SENTINEL", "DEBUG", *(word for period in HURRY.items() for word in period))
        return started


class ReplicaSet(ExitStack):
    """A primary, its replicas and their sentinels. `down_after` is the silence, in seconds, that starts a failover."""

    def __init__(self, *, servers=3, sentinels=3, down_after=2, hurry=True, sentinel_password=None, **config):
        super().__init__()
        self._sizes, self._config = (servers, sentinels), {"min_replicas_to_write": 1} | config
        self.down_after = down_after
        self._watching = {"down_after": down_after, "hurry": hurry, "password": sentinel_password}

    def __enter__(self):
        servers, sentinels = self._sizes
        with ExitStack() as stack:
            first = stack.enter_context(Server(**self._config))
            self.servers = [
                first,
                *(stack.enter_context(Server(first, **self._config)) for _ in range(servers - 1)),
            ]
            wait_until(lambda: first.leads(self.servers[1:]), "the replicas to follow")
            self.sentinels = [
                stack.enter_context(Sentinel(first, quorum=sentinels // 2 + 1, **self._watching))
                for _ in range(sentinels)
            ]
            if sentinels:
                self.settle()
            self.push(stack.pop_all())
        return self

    @property
    def url(self):
        password, tls = self._config.get("password"), self._config.get("tls")
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        login, query = f":{password}@" if password else "", f"?ssl_ca_certs={tls[0]}" if tls else ""
        return f"redis{'s' * bool(tls)}+sentinel://{login}{hosts}/{NAME}{query}"

    def settle(self, without=()):
        """The primary, once all replicas follow it and all sentinels know them, those given aside."""
        servers, sentinels = (
            [each for each in group if each not in without] for group in (self.servers, self.sentinels)
        )

        def primary():
            with suppress(RedisError):
                views = [each.view() for each in sentinels]
                known = {
                    (view["port"], view["flags"], view["num-slaves"], view["num-other-sentinels"])
                    for view in views
                }
                for server in servers:
                    if known == {(server.port, "master", len(self.servers) - 1, len(self.sentinels) - 1)}:
                        return server.leads([each for each in servers if each is not server]) and server
            return None

        return wait_until(primary, "the servers and sentinels to agree", timeout=120, interval=0.1)
