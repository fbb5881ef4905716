"""The manual's Compose recipes with no Docker engine.

The real Compose reads the files. Each service then runs in namespaces of its own, with the networks, names, ports,
volumes and settings that they give it. This machine's programs stand in for the images.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache, partial
from ipaddress import ip_interface, ip_network
from itertools import count
from pathlib import Path

from tests.support.manual import blocks
from tests.support.processes.namespaces import ROOT, Container, Machine, program
from tests.support.waiting import wait_until
from tirada_cli.serve import valkey

DOMAIN = "mesa.localhost"
"""Caddy signs the certificate of such a name itself."""
ELSEWHERE = "198.51.100.2"
"""The one machine of the internet."""

_RECIPES = {
    "secrets": ("docs/operating.md", "VALKEY_PASSWORD="),
    "tls": ("docs/operating.md", "compose.tls.yml"),
    "discord": ("docs/guides/discord.md", "COMPOSE_PROFILES"),
    "replicated": ("docs/reference/replication.md", "compose.replicated.yml"),
}
_DOCKER = """docker() {
    shift; files=
    while [ "$1" = -f ]; do files="$files -f $2"; shift 2; done
    [ "$1" != up ] || $COMPOSE $files config --format json > config.json
}
"""
"""In place of bringing a project up, it writes down what would have been."""


@cache
def _compose():
    plugin = subprocess.run("docker compose version", shell=True, capture_output=True, check=False)
    return program("docker-compose") if plugin.returncode else "docker compose"


def configured(folder, *recipes, **variables):
    """What Compose brings up for a reader who puts these variables in .env, and follows these recipes in order."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    shutil.copytree(ROOT / "deploy", folder / "deploy", dirs_exist_ok=True)
    first, *rest = (
        next(block.source for block in blocks(page, "sh") if mark in block.source)
        for page, mark in (_RECIPES[recipe] for recipe in ("secrets", *recipes))
    )
    settings = [f"echo {name}={value} >> .env" for name, value in ({"DOMAIN": DOMAIN} | variables).items()]
    script = "\n".join([_DOCKER, first, *settings, *rest, "" if rest else "docker compose up"])
    env = {"PATH": os.environ["PATH"], "HOME": str(Path.home()), "COMPOSE": _compose()}
    ran = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=env, capture_output=True, text=True, check=False
    )
    if ran.returncode:
        raise ValueError(ran.stderr)
    return json.loads((folder / "config.json").read_text().replace("$$", "$"))


class Project(ExitStack):
    """Docker's part. Inside its `with`, the test is on the machine that runs the containers."""

    def __init__(self, folder, *recipes, **variables):
        super().__init__()
        self.folder, self.containers = folder, {}
        self.config = configured(folder, *recipes, **variables)
        self.services = self.config["services"]
        self.admin_key = self.services["api"]["environment"]["TIRADA_ADMIN_KEY"]

    def __enter__(self):
        try:
            self._lay_networks()
            self._create_containers()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *details):
        for name, replicas in self.containers.items():  # pytest shows it if the test fails.
            print(f"== {name}", *(each.log[-5000:] for each in replicas), sep="\n")
        return super().__exit__(*details)

    def __getitem__(self, name):
        return self.containers[name][0]

    def volume(self, name):
        (path := self.folder / "volumes" / name).mkdir(parents=True, exist_ok=True)
        return path

    def lose_volume_of(self, name):
        (mount,) = (each for each in self.services[name]["volumes"] if each["type"] == "volume")
        shutil.rmtree(self.volume(mount["source"]))
        self.volume(mount["source"])

    def is_healthy(self, name):
        return self[name].run(*self.services[name]["healthcheck"]["test"][1:]).returncode == 0

    def wait_until_healthy(self, *names):
        for name in names:
            wait_until(partial(self.is_healthy, name), f"{name} to be healthy", interval=0.3)

    def up(self, *names):
        """Start those that are not running, or else all, each once what it depends on is healthy."""
        for name in sorted(names or self.services, key=self._depth):
            for container in self.containers[name]:
                if not container.running:
                    needs = self.services[name].get("depends_on", {})
                    self.wait_until_healthy(*(n for n in needs if needs[n]["condition"] == "service_healthy"))
                    container.start()

    def down(self):
        for name in sorted(self.services, key=self._depth, reverse=True):
            for container in self.containers[name]:
                container.stop()

    def kill(self, *names):
        for name in names:
            for container in self.containers[name]:
                container.kill()

    def _depth(self, name):
        return max((1 + self._depth(each) for each in self.services[name].get("depends_on", ())), default=0)

    def _lay_networks(self):
        self.host, self.internet = self.enter_context(Machine()), self.enter_context(Machine())
        self.enter_context(self.host.entered())
        Path("/proc/sys/net/ipv4/ip_forward").write_text("1")  # The namespace's own.
        self.host.ip(
            f"link add uplink up type veth peer name uplink netns {self.internet.path}",
            "address add 198.51.100.1/24 dev uplink",
        )
        self.internet.ip(
            f"address add {ELSEWHERE}/24 dev uplink",
            "link set uplink up",
            "route add default via 198.51.100.1",
        )
        self._gateways, self._free, self._cables = {}, {}, count()
        for number, (name, network) in enumerate(self.config["networks"].items()):
            (ipam,) = network.get("ipam", {}).get("config", [{"subnet": f"172.{18 + number}.0.0/16"}])
            subnet = ip_network(ipam["subnet"])
            self._gateways[name] = ip_interface(f"{ipam.get('gateway', subnet[1])}/{subnet.prefixlen}")
            self._free[name] = ip_network(ipam.get("ip_range", subnet)).hosts()
            next(self._free[name])
            self.host.ip(f"link add {name} up type bridge")
            if not network.get("internal"):
                self.host.ip(f"address add {self._gateways[name]} dev {name}")

    def _plug(self, machine, network, options):
        address = (options or {}).get("ipv4_address") or next(self._free[network])
        gateway, cable = self._gateways[network], f"cable{next(self._cables)}"
        self.host.ip(
            f"link add {cable} up master {network} type veth peer name {network} netns {machine.path}"
        )
        machine.ip(
            f"address add {address}/{gateway.network.prefixlen} dev {network}", f"link set {network} up"
        )
        if not self.config["networks"][network].get("internal"):
            machine.ip(f"route replace default via {gateway.ip}")
        return address

    def _create_containers(self):
        placed = []
        for name, service in self.services.items():
            self.containers[name] = []
            for _ in range(service.get("deploy", {}).get("replicas", 1)):
                machine = self.enter_context(Machine())
                addresses = {net: self._plug(machine, net, how) for net, how in service["networks"].items()}
                placed.append((name, machine, addresses))
        for name, machine, addresses in placed:
            known = [f"{at[net]} {other}\n" for other, _, at in placed for net in at if net in addresses]
            (hosts := self.folder / f"{name}.hosts").write_text("".join(["127.0.0.1 localhost\n", *known]))
            container = self._container(self.services[name], machine, {"/etc/hosts": hosts})
            self.callback(container.close)
            self.containers[name].append(container)
            for port in self.services[name].get("ports", ()):
                if port["protocol"] == "tcp":
                    self._publish(port, addresses)

    def _publish(self, port, addresses):
        address = next(
            at for net, at in addresses.items() if not self.config["networks"][net].get("internal")
        )
        outer = f"TCP-LISTEN:{port['published']},bind={port.get('host_ip', '0.0.0.0')},fork,reuseaddr"
        self.enter_context(
            Container(self.host, [program("socat"), outer, f"TCP:{address}:{port['target']}"], {})
        )

    def _container(self, service, machine, mounts):
        for mount in service.get("volumes", ()):
            source = mount["source"]
            mounts[mount["target"]] = self.volume(source) if mount["type"] == "volume" else source
        image, command, workdir = service.get("image", ""), service["command"], "/"
        env = {"PATH": str(Path(sys.executable).parent)}
        if image.startswith("valkey/"):
            programs = valkey.installed().parent
            mounts |= {programs.parent: programs.parent, "/alpine": self._alpine()}
            env, workdir = {"PATH": f"/alpine:{programs}"}, "/data"
        elif image.startswith("caddy:"):
            command = [program("caddy"), "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]
            env = {"XDG_DATA_HOME": "/data"}
        return Container(machine, command, env | service["environment"], mounts=mounts, workdir=workdir)

    def _alpine(self):
        """The shell and the commands of an Alpine image, which are BusyBox's."""
        if not (folder := self.folder / "alpine").exists():
            folder.mkdir()
            subprocess.run([program("busybox"), "--install", "-s", folder], check=True)
        return folder
