"""Fail if a package that constraints.txt pins has no wheel for a machine that the README promises.

Usage: python -m tools.wheels

Without one, pip compiles the package, which takes a compiler that a GM does not have. This reads the names
of the files in the index that pip is set to use, and downloads none.
"""

import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.tags import Tag, compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename
from pip._internal.cli.req_command import RequirementCommand
from pip._internal.commands import create_command

PYTHONS = ((3, 11), (3, 12), (3, 13), (3, 14))
NEEDS_NO_COMPILER = {"lark-parser"}
"""Plain Python with no wheel, which only the tests need."""


class Machine(NamedTuple):
    sys_platform: str
    platform_machine: str

    def platforms(self) -> list[str]:
        """Of macOS 13, or of Linux with glibc 2.28."""
        if self.sys_platform == "darwin":
            return list(mac_platforms((13, 0), self.platform_machine))
        glibcs = (1, 2010, 2014, *(f"_2_{minor}" for minor in range(5, 29)))
        return [f"manylinux{glibc}_{self.platform_machine}" for glibc in glibcs]


MACHINES = {
    "Linux on x86-64": Machine("linux", "x86_64"),
    "Linux on Arm": Machine("linux", "aarch64"),
    "macOS on Intel": Machine("darwin", "x86_64"),
    "macOS on Arm": Machine("darwin", "arm64"),
}


def faults_of(pin: Requirement, page: str) -> Iterator[str]:
    """Each machine that the pin is for, and on which some Python can install no file of the index's page."""
    (exact,) = pin.specifier
    wheels = re.findall(rf"[\w.]+-{re.escape(exact.version)}-[\w.-]+\.whl", page)
    offered = {tag for name in wheels for tag in parse_wheel_filename(name)[3]}
    for name, machine in MACHINES.items():
        lacking = [
            f"{major}.{minor}"
            for major, minor in PYTHONS
            if not pin.marker
            or pin.marker.evaluate(machine._asdict() | {"python_version": f"{major}.{minor}"})
            if offered.isdisjoint(_accepted((major, minor), machine.platforms()))
        ]
        if lacking:
            yield f"{pin.name} {exact.version}: {name}, Python {', '.join(lacking)}"


def _accepted(python: tuple[int, int], platforms: list[str]) -> Iterator[Tag]:
    name = "cp{}{}".format(*python)
    yield from cpython_tags(python, [name], platforms)
    yield from compatible_tags(python, name, platforms)


def check() -> int:
    lines = Path(__file__).parents[1].joinpath("constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    # pip has no public way to list a package's files. Its session has its index, proxy and certificates.
    pip = create_command("download")
    assert isinstance(pip, RequirementCommand)
    options, _ = pip.parse_args([])
    with pip._build_session(options) as session, ThreadPoolExecutor(8) as threads:

        def faults(pin: Requirement) -> list[str]:
            page = session.get(
                f"{options.index_url.rstrip('/')}/{pin.name}/", headers={"Accept": "text/html"}
            )
            page.raise_for_status()
            return list(faults_of(pin, page.text))

        wanted = [pin for pin in pins if pin.name not in NEEDS_NO_COMPILER]
        found = [fault for some in threads.map(faults, wanted) for fault in some]
    if found:
        print("These have no wheel. Pin a version that has:", *found, sep="\n  ")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(check())
