from contextlib import ExitStack

import pytest

from storage import clock
from tests.storage.world import World


@pytest.fixture(params=["sqlite", "postgresql"])
def world(request, tmp_path, monkeypatch):
    """Here, on each kind of database."""
    with ExitStack() as stack:
        location = tmp_path / "events.db"
        if request.param == "postgresql":
            cluster, template = map(request.getfixturevalue, ("cluster", "migrated_template"))
            location = cluster.new_database(f"TEMPLATE {template}")
            stack.callback(cluster.drop, location)
        world = World(location)
        stack.enter_context(world.database)
        monkeypatch.setattr(clock, "now", world.now)
        yield world
