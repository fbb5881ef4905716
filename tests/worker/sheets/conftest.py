import pytest

from tirada_worker.sheets.renderer import Renderer


@pytest.fixture(scope="session")
def renderer():
    """With only the fonts that come with Typst, so that every machine prints the same."""
    return Renderer(system_fonts=False)
