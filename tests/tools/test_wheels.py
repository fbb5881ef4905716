import pytest
from packaging.requirements import Requirement

from tools.wheels import faults_of

BUT_INTEL_MACS = """
    <a href="a/lib-2.0-cp311-abi3-manylinux_2_28_x86_64.whl#sha256=0">
    <a href="a/lib-2.0-cp311-abi3-manylinux2014_aarch64.manylinux_2_17_aarch64.whl">
    <a href="a/lib-2.0-cp311-abi3-macosx_11_0_arm64.whl">
    <a href="a/lib-2.0.tar.gz">
    <a href="a/lib-1.0-py3-none-any.whl">
"""
EVERY_PYTHON = "lib 2.0: macOS on Intel, Python 3.11, 3.12, 3.13, 3.14"


@pytest.mark.parametrize(
    ("pin", "more", "faults"),
    [
        ("lib==2.0", "", [EVERY_PYTHON]),
        ("lib==2.0", "lib-2.0-cp311-abi3-macosx_15_0_x86_64.whl", [EVERY_PYTHON]),
        (
            "lib==2.0",
            "lib-2.0-cp312-abi3-macosx_10_9_universal2.whl",
            ["lib 2.0: macOS on Intel, Python 3.11"],
        ),
        ("lib==2.0; sys_platform != 'darwin' or platform_machine != 'x86_64'", "", []),
        ("lib==2.0; python_version >= '3.13'", "", ["lib 2.0: macOS on Intel, Python 3.13, 3.14"]),
        ("lib==1.0", "", []),
    ],
)
def test_a_pin_needs_a_wheel_for_each_python_on_each_machine_that_it_is_for(pin, more, faults):
    assert list(faults_of(Requirement(pin), BUT_INTEL_MACS + more)) == faults
