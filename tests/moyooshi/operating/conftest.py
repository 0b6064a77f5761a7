import pytest

from tests.simulation.prefecture import Prefecture
from tests.storage.world import world

__all__ = ["world"]


@pytest.fixture
def prefecture(tmp_path):
    with Prefecture(tmp_path, tmp_path / "events.db") as prefecture:
        yield prefecture
