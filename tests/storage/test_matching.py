"""One event under several wordings, and events that only look alike."""

from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from extraction.records import Status
from seeds.lists import Seed
from storage.merging.filing import candidates
from storage.merging.grouping import group
from storage.merging.near_duplicates import near_duplicates
from storage.merging.profiles import profiles_of
from storage.merging.verdicts import Verdicts
from storage.models import Sighting
from tests.storage.test_merging import merged, outcome, page
from tests.storage.world import CITY, NEXT_TOWN, TODAY, TOURISM, record

PAPER = Seed("https://paper.example/")


def listed(text, **fields):
    name, when, venue = text.split("|")
    return record(name, when or "5月3日", venue=venue or None, **fields)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("第12回ひばり川まつり||ひばり川河川敷", "ひばり川祭り2027|5月3日 16:00|市内"),
        ("青葉台夏まつり|5月3日～4日|青葉台駅前広場", "青葉台商店会 青葉台夏祭り||"),
        ("若葉三丁目町会 盆踊り大会|5月3日 18:00|若葉公園", "若葉３丁目盆踊り|5月3日 18:30|市立若葉公園（北側）"),
        ("つばめ楽団|5月3日 14:00|ひばりホール", "つばめ楽団 結成記念公演「空」||ひばりホール 大ホール"),
        ("星見ヶ丘花火大会||星見ヶ丘公園", "星見丘花火大会（第3回）||中央通り"),
        ("若葉まつり||若葉公園", "若葉まつり中止のお知らせ||若葉公園"),
        ("若葉まつり||若葉公園", "若葉まつり 荒天により中止||若葉公園"),
        ("二十歳の集い||ひばり会館", "二十歳のつどい||ひばり会館"),
        ("若葉の餅つき大会||若葉公園", "若葉のもちつき||若葉公園"),
    ],
)
def test_two_sources_word_one_event_differently(world, one, other):
    assert len(merged(world, page(listed(one)), page(listed(other), seed=PAPER))) == 1


@pytest.mark.parametrize("where", [{"seed": PAPER}, {"url": f"{CITY.url}2"}])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("はじめての水墨画教室(初級)||ひばり会館", "はじめての水墨画教室(中級)||ひばり会館"),
        ("第1回 郷土史講座||ひばり会館", "第二回 郷土史講座||ひばり会館"),
        ("ひばり映画祭「海の家」||ひばり会館", "ひばり映画祭「山猫」||ひばり会館"),
        ("若葉盆踊り大会||ひばり公園", "若葉盆踊り大会||つばめ公園"),
        ("夏祭り||若葉公園", "夏祭り||東若葉公園"),
        ("おはなし会||ひばり図書館", "おはなし会||ひばり図書館 北分館"),
        ("筋力向上転倒予防教室||若葉長寿支援センター", "筋力向上転倒予防教室||青山長寿支援センター"),
        ("備前刀剣名品展|5月3日～30日|ひばり美術館", "備前刀剣名品展 ギャラリートーク||ひばり美術館"),
        ("つばめ楽団演奏会|5月3日 13:00|ひばりホール", "つばめ楽団演奏会|5月3日 17:00|ひばりホール"),
        ("英会話講座Ⅰ||ひばり会館", "英会話講座Ⅱ||ひばり会館"),
        ("バレーボール大会||ひばり体育館", "ソフトバレーボール大会||ひばり体育館"),
        ("若葉まつり||若葉公園", "若葉まつり スタンプラリー【中止】||若葉公園"),
        ("若葉まつり||若葉公園", "若葉まつり 花火中止のお知らせ||若葉公園"),
        ("若葉まつり||若葉公園", "若葉まつりに伴う通行止め||若葉公園"),
    ],
)
def test_siblings_stay_apart(world, one, other, where):
    assert len(merged(world, page(listed(one)), page(listed(other), **where))) == 2


@pytest.mark.parametrize("name", ["元旦祭", "節分祭", "秋季例大祭", "収穫感謝祭", "ベビーマッサージ教室"])
def test_what_is_held_everywhere_needs_a_place_to_be_one(world, name):
    assert len(merged(world, page(listed(f"{name}||若葉神社")), page(listed(f"{name}||"), seed=PAPER))) == 2


@pytest.mark.parametrize(
    ("host", "other", "count"),
    [("lark-hall", "黒猫堂", 1), ("lark-hall", "商工会新年互礼会", 2), ("tickets", "黒猫堂", 2)],
)
def test_only_a_stage_s_own_site_gives_a_tour_that_goes_with_a_bare_name(world, host, other, count):
    tour, named = (listed(f"{name}|5月3日 19:00|LARK HALL") for name in ("BLUE MOON TOUR", other))
    pages = page(tour, seed=Seed(f"https://{host}.example/")), page(named, seed=PAPER)
    assert len(merged(world, *pages)) == count


def test_a_site_s_version_for_children_is_another_event(world):
    plain, for_children = (listed(f"ひばり宿{word}大名行列絵巻||本町通り") for word in ("", "こども"))
    assert len(merged(world, page(plain), page(for_children, url=f"{CITY.url}2"))) == 2


def test_a_short_title_does_not_chain_two_longer_ones(world):
    parts = ["", " 川柳大会", " 短歌大会"]
    seeds = [CITY, TOURISM, PAPER]
    pages = [
        page(listed(f"ひばり芸術祭{part}||ひばり会館"), seed=seed) for part, seed in zip(parts, seeds, strict=True)
    ]
    assert len(merged(world, *pages)) == 2


def test_a_cancelled_first_day_elsewhere_does_not_cancel_a_run(world):
    off = listed("若葉陶器まつり||若葉公園", status=Status.CANCELLED)
    events = merged(world, page(listed("若葉陶器まつり|5月3日～5日|若葉公園")), page(off, seed=PAPER))
    assert sorted(event["status"] for event in events) == ["cancelled", "scheduled"]


records = st.builds(
    lambda name, days, at, **fields: record(name, f"{days} {at}", **fields),
    name=st.sampled_from(
        ["若葉まつり", "第3回若葉祭", "第4回若葉祭", "若葉まつり 花火", "商店会 若葉まつり", "夏祭り"]
    ),
    days=st.sampled_from(["5月31日", "6月1日", "5月31日～6月2日"]),
    at=st.sampled_from(["", "17:00", "17:30"]),
    venue=st.sampled_from([None, "市内", "白壁川公園", "白壁川公園 広場", "青山公園", "本町通り"]),
    address=st.sampled_from([None, None, "倉敷市本町1"]),
)
SOURCES = [{}, {"url": f"{CITY.url}2"}, {"seed": TOURISM}, {"seed": NEXT_TOWN}, {"seed": PAPER}]


@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(records, min_size=1, max_size=3), min_size=5, max_size=5), st.permutations(range(5)))
def test_loosely_worded_events_do_not_depend_on_the_order_of_pages(world, contents, order):
    pages = list(zip(contents, SOURCES, strict=True))
    assert outcome(world, pages) == outcome(world, [pages[number] for number in order])


def test_other_towns_common_events_are_not_even_candidates(world):
    for number, town in enumerate(["津山市", "倉敷市", "玉野市"]):
        seed = Seed(f"https://town{number}.example/", town, "岡山県", town)
        world.store(listed("おはなし会||中央図書館"), listed("夏祭り||"), seed=seed)
    with world.database.reading() as session:
        for sighting in session.scalars(select(Sighting)).all():
            assert candidates(session, profiles_of([sighting]), set()).keys() == {sighting.id}


def test_a_person_s_verdicts_overrule_likeness(world):
    world.store(listed("若葉まつり||若葉公園"), listed("春の集い||"))
    world.store(listed("若葉まつり||若葉公園"), seed=PAPER)
    with world.database.reading() as session:
        sightings = session.scalars(select(Sighting).order_by(Sighting.name, Sighting.id)).all()
        other, one, twin = (sighting.id for sighting in sightings)
        verdicts = Verdicts(together=frozenset({(one, other), (other, twin)}), apart=frozenset({(one, twin)}))
        for order in permutations(sightings):
            groups = [{sighting.id for sighting in each.sightings} for each in group(profiles_of(order), verdicts)]
            assert sorted(groups, key=len) == [{twin}, {one, other}]


def test_near_duplicates_differ_in_one_thing(world):
    world.store(*(listed(f"つばめ楽団演奏会|5月3日 {hour}:00|ひばりホール") for hour in (10, 13)))
    world.store(listed("つばめ楽団演奏会|5月3日 15:00|ひばりホール"), listed("落語会||ひばりホール"), seed=PAPER)
    with world.database.reading() as session:
        found = [(a.start_time.hour, b.start_time.hour, why) for a, b, why in near_duplicates(session, TODAY)]
    assert sorted(found) == [(10, 15, "time"), (13, 15, "time")]
