import pytest

from storage import clock
from tests.storage.world import World


@pytest.fixture
def world(database_location, monkeypatch):
    """Here, on each kind of database."""
    world = World(database_location)
    monkeypatch.setattr(clock, "now", world.now)
    yield world
    world.database.close()
