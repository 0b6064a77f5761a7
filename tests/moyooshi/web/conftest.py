import pytest

from extraction.records import Status
from moyooshi.web import create_app
from moyooshi.web.publication import Publication
from storage.read_only import open_read_only
from tests.storage.world import NEXT_TOWN, OWN_PAGE, record, world

__all__ = ["world"]


@pytest.fixture
def town(world):
    world.store(
        record("春の祭", "2027年4月11日"),
        record("刀剣展", "2027年3月1日～5月30日"),
        record("植木市", "4月13日～15日"),
        record("ジャズの夜", "4月18日 18:00～20:00", venue="ひばりホール", fee="500円", url=OWN_PAGE),
        record("朝市", "4月18日 8:00", status=Status.CANCELLED),
        record("休館日", "4月19日"),
        record("蛍の夕べ", "6月上旬"),
    )
    world.store(record("花火大会", "4月29日"), seed=NEXT_TOWN)
    return world


@pytest.fixture
def client(town):
    with open_read_only(town.location) as database:
        yield create_app(Publication(database)).test_client()
