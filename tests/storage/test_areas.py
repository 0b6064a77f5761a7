import pytest
from sqlalchemy import select

from seeds.lists import Seed
from seeds.municipalities import governments
from storage.areas.gazetteer import NOWHERE, area_in, area_named
from storage.models import Event
from tests.storage.test_merging import merged, page
from tests.storage.world import record

OKAYAMA = Seed("https://kanko.example/", prefecture="岡山県")
TSUYAMA = Seed("https://tsuyama.example/", prefecture="岡山県", municipality="津山市")


def areas(world):
    columns = Event.prefecture, Event.municipality, Event.municipality_code, Event.is_area_assumed
    with world.database.reading() as session:
        return [tuple(row) for row in session.execute(select(*columns).order_by(Event.first_day))]


def test_every_municipality_is_found_in_its_own_address():
    for each in governments():
        if each.municipality:
            assert area_in(f"{each.prefecture}{each.municipality}本町1-2", NOWHERE, is_address=True).code == each.code


@pytest.mark.parametrize(
    ("text", "home", "found"),
    [
        ("中央区元城町103", "静岡県 浜松市", None),
        ("浜松市中央区元城町103", "東京都 港区", "静岡県浜松市"),
        ("中央区築地1-1", "東京都 港区", "東京都中央区"),
        ("〒104-8404 東京都中央区築地", "静岡県 浜松市", "東京都中央区"),
        ("府中市府川町315", "広島県 ", "広島県府中市"),
        ("府中市宮西町", "東京都 ", "東京都府中市"),
        ("府中市宮西町", " ", None),
        ("安芸郡府中町大通", " ", "広島県府中町"),
        ("茅ケ崎市中海岸", " ", "神奈川県茅ヶ崎市"),
        ("大和郡山市北郡山町", " ", "奈良県大和郡山市"),
        ("朝日町1-2", "富山県 高岡市", None),
        ("下新川郡朝日町道下", "富山県 高岡市", "富山県朝日町"),
        ("川崎町3丁目", "静岡県 ", None),
        ("京都府立植物園", " ", "京都府"),
    ],
)
def test_an_address_is_read_from_its_source_s_area(text, home, found):
    area = area_in(text, area_named(*home.split(" ")), is_address=True)
    assert ("".join(filter(None, area[:2])) or None) == found


@pytest.mark.parametrize(
    ("venue", "found"),
    [("倉敷市民会館", "倉敷市"), ("鏡野町立図書館", "鏡野町"), ("横浜市場食堂", None), ("和気町通り", None)],
)
def test_a_venue_may_name_its_town(venue, found):
    assert area_in(venue, area_named("岡山県", "津山市"), is_address=False).municipality == found


@pytest.mark.parametrize(
    ("seed", "address", "area"),
    [
        (TSUYAMA, "倉敷市本町17-1", ("岡山県", "倉敷市", "332020", False)),
        (TSUYAMA, "山北520", ("岡山県", "津山市", "332038", True)),
        (OKAYAMA, None, ("岡山県", None, None, True)),
        (Seed("https://www.city.sapporo.jp/events/"), None, ("北海道", "札幌市", "011002", True)),
        (Seed("https://bare.example/"), None, (None, None, None, False)),
    ],
)
def test_an_event_is_placed_by_its_address_or_else_its_source(world, seed, address, area):
    world.store(record("朝市", "5月3日", address=address), seed=seed)
    assert areas(world) == [area]


@pytest.mark.parametrize(
    ("venue", "seed", "town"),
    [
        ("白壁芸文館", OKAYAMA, "倉敷市"),
        ("白壁芸文館", TSUYAMA, "倉敷市"),
        ("さくら公園", TSUYAMA, "津山市"),
        ("中央図書館", OKAYAMA, None),
    ],
)
def test_a_venue_that_an_address_has_placed_places_other_events(world, venue, seed, town):
    placing = page(record("落語会", "5月3日", venue=venue, address="倉敷市本町1"), seed=Seed("https://hall.example/"))
    merged(world, placing, page(record("朝市", "6月3日", venue=venue), seed=seed))
    assert [area[1] for area in areas(world)] == ["倉敷市", town]
