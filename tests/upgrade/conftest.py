import pytest

from tests.support.processes.first_release import first_release


@pytest.fixture(scope="session")
def _release():
    with first_release() as installed:
        yield installed


@pytest.fixture(scope="session")
def release_tree(_release):
    return _release[0]


@pytest.fixture(scope="session")
def release_python(_release):
    return _release[1]
