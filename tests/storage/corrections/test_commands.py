from datetime import date, time

import pytest

from tests.storage.corrections.desk import column, ids, reviewed, run, shown
from tests.storage.world import CITY, NEXT_TOWN, TOURISM, record

FESTIVAL = record("第3回ひばり朝市", "5月9日 9時", venue="ひばり公園")
OTHER_NAME = record("とれたて野菜の日", "5月9日", venue="駅前広場", fee="無料")


def test_an_edit_outlasts_a_move_and_a_new_source_and_can_be_undone(world):
    world.store(FESTIVAL)
    [id_] = ids(world)
    run(
        world, "edit", id_, "--name", "春の青空市", "--days", "6月1日～2日", "--venue", "倉敷市民会館", "--time", "10時"
    )
    world.store(moved := record(FESTIVAL.name, "5月16日 9時", venue="ひばり公園", fee="無料"))
    world.store(moved, seed=TOURISM)
    [event] = world.events(words=("青空",), since=date(2027, 6, 2), municipality="倉敷市", venue="市民会館")
    assert (event["id"], event["start_time"], event["fee"], event["sequence"]) == (id_, time(10), "無料", 2)
    assert event["municipality_code"] == "332020"
    assert world.events(words=("朝市",)) == world.events(until=date(2027, 5, 31)) == []
    assert {"name", "start_date", "municipality"} <= {change["field"] for change in shown(world, id_)["changes"]}
    run(world, "undo", 1, 2, 3, 4)
    assert (world.days(), column(world, "municipality"), ids(world, words=("朝市",))) == (["5/16"], ["みどり市"], [id_])
    assert run(world, "undo", "--list").stdout == ""


@pytest.mark.parametrize(
    ("typed", "advised"),
    [
        ("25時", "1:00"),
        ("２４：３０～２６：００", "0:30"),
        ("2500", "1:00"),
        ("翌5時", "5:00"),
        ("開場23:30 開演24:00", "0:00"),
    ],
)
def test_a_start_past_midnight_is_refused(world, typed, advised):
    world.store(FESTIVAL)
    assert f"give the next day, and {advised}" in run(world, "edit", *ids(world), "--time", typed, status=2).stderr
    assert (world.days(), column(world, "start_time")) == (["5/9"], [time(9)])


@pytest.mark.parametrize(
    ("typed", "start"),
    [("22時～25時", time(22)), ("1:25", time(1, 25)), ("6時30分", time(6, 30)), ("5:00～24:00", time(5))],
)
def test_a_time_never_moves_the_day(world, typed, start):
    world.store(FESTIVAL)
    run(world, "edit", *ids(world), "--time", typed)
    assert (world.days(), column(world, "start_time")) == (["5/9"], [start])


def test_show_gives_no_password(world):
    for number in (1, 2):
        linked = record("朝市", "5月9日", url=f"https://me:secret@city.example/{number}.html")
        world.store(linked, url="https://me:secret@city.example/")
    account = str(shown(world, *ids(world)))
    assert "https://city.example/1.html" in account
    assert "secret" not in account


def test_a_corrected_event_is_not_deleted_by_a_reread(world):
    world.store(FESTIVAL, body=b"page")
    run(world, "edit", *ids(world), "--fee", "100円")
    world.store(OTHER_NAME, body=b"page", extractor_version=2)
    assert sorted(column(world, "fee")) == ["100円", "無料"]


def test_clearing_a_warning_does_not_silence_the_next(world):
    world.store(record("蛍の夕べ", "6月上旬"), FESTIVAL)
    run(world, "edit", id_ := ids(world)[1], "--check=")
    assert shown(world, id_)["check"] is None
    world.store(FESTIVAL)
    assert shown(world, id_)["check"].startswith("掲載ページから消えました")


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("--days", "2027年5月10日(日)", "weekday"),
        ("--days", "5月3日、10日", "not one day"),
        ("--days", "4月31日", "not a day"),
        ("--days", "そのうち", "not a day"),
        ("--time", "10:75", "not a time"),
        ("--name", " ", "empty"),
        ("--url", "javascript:alert(1)", "not a web address"),
    ],
)
def test_a_bad_value_changes_nothing(world, option, text, cause):
    world.store(FESTIVAL)
    assert cause in run(world, "edit", *ids(world), "--fee", "1円", option, text, status=2).stderr
    assert column(world, "fee") == [None]


def test_hiding_by_id_outlasts_crawls(world):
    world.store(FESTIVAL)
    run(world, "hide", *(hidden := ids(world)))
    world.store(FESTIVAL, seed=TOURISM)
    assert (ids(world), ids(world, everything=True)) == ([], hidden)
    run(world, "undo", *hidden)
    assert ids(world) == hidden


@pytest.mark.parametrize("rule", [("--word", "ヒバリ"), ("--venue", "ひばり 公園"), ("--site", CITY.url)])
def test_a_rule_hides_later_arrivals_too(world, rule):
    world.store(FESTIVAL)
    world.store(OTHER_NAME, seed=NEXT_TOWN)
    assert "Hid 1 stored event" in run(world, "hide", *rule).stderr
    world.store(FESTIVAL, record("ひばり音楽祭", "6月6日", venue="ひばり公園"))
    assert column(world, "name") == [OTHER_NAME.name]
    run(world, "undo", 1)
    assert len(ids(world)) == 3


def test_a_hidden_site_s_event_stays_if_another_lists_it(world):
    world.store(FESTIVAL)
    run(world, "hide", "--site", CITY.name)
    world.store(FESTIVAL, seed=TOURISM)
    assert len(ids(world)) == 1
    assert "no letters" in run(world, "hide", "--venue", "・", status=1).stderr


@pytest.mark.parametrize("reversal", ["undo", "split 1", "split 2"])
def test_a_merge_outlasts_crawls_and_its_reversal_gives_ids_and_edits_back(world, reversal):
    world.store(FESTIVAL)
    world.store(OTHER_NAME, seed=TOURISM)
    older, newer = ids(world)
    run(world, "edit", newer, "--contact", "観光協会")
    run(world, "merge", newer, older)
    world.store(record(FESTIVAL.name, "5月9日 8時", venue="ひばり公園"))
    assert (ids(world), column(world, "contact"), shown(world, newer)["id"]) == ([older], ["観光協会"], older)
    run(world, *(["undo", 2] if reversal == "undo" else ["split", newer, reversal[-1]]))
    world.store(FESTIVAL)
    assert [(each["id"], each["name"], each["contact"]) for each in world.events()] == [
        (older, FESTIVAL.name, None),
        (newer, OTHER_NAME.name, "観光協会"),
    ]


@pytest.mark.parametrize(("when", "days"), [("5月10日", "5/9-5/10"), ("6月9日", "5/9")])
def test_a_merge_makes_a_run_only_of_adjoining_days(world, when, days):
    world.store(FESTIVAL)
    world.store(record(OTHER_NAME.name, when), seed=TOURISM)
    run(world, "merge", *ids(world))
    assert world.days() == [days]
    world.store(record("花展", "7月1日"))
    assert world.days()[0] == when.replace("月", "/").removesuffix("日")


def test_a_split_outlasts_crawls_and_yields_to_a_later_word(world):
    world.store(FESTIVAL)
    world.store(FESTIVAL, seed=TOURISM)
    [id_] = ids(world)
    run(world, "split", id_)
    world.store(record(FESTIVAL.name, "5月9日 9時", venue="ひばり公園", fee="無料"), seed=TOURISM)
    parts = ids(world)
    assert (len(parts), reviewed(world)) == (2, [])
    run(world, "merge", *parts)
    assert ids(world) == [id_]
    run(world, "undo", 2)
    assert ids(world) == parts
    run(world, "undo", 1)
    assert ids(world) == [id_]


def test_show_tells_what_each_source_says(world):
    world.store(FESTIVAL)
    world.store(record("ひばり朝市", "5月9日", venue="ひばり公園", notes="\x1b[2J雨天決行"), seed=TOURISM)
    run(world, "edit", id_ := ids(world)[0], "--fee", "無料")
    account = shown(world, id_.upper())
    assert [(each["site"], each["says"]["name"]) for each in account["sources"]] == [
        (CITY.name, FESTIVAL.name),
        (TOURISM.name, "ひばり朝市"),
    ]
    text = run(world, "show", id_).stdout
    assert ("Source 2: 観光協会" in text, "fee (empty) → 無料" in text, "\x1b" in text) == (True, True, False)
    assert "no event has" in run(world, "show", "ev00000000", status=1).stderr


def near_duplicate(world):
    world.store(FESTIVAL)
    world.store(record(FESTIVAL.name, "5月9日 15時", venue="ひばり公園"), seed=TOURISM)


def disagreement(world):
    world.store(FESTIVAL)
    world.store(FESTIVAL, seed=TOURISM)
    world.store(record(FESTIVAL.name, "5月16日 9時", venue="ひばり公園"))


def doubtful_year(world):
    world.store(record("朝市", "2027年5月9日(月)"))


def changed_source(world):
    world.store(FESTIVAL)
    run(world, "edit", *ids(world), "--days", "5月10日")
    assert reviewed(world) == []
    world.store(record(FESTIVAL.name, "5月16日 9時", venue="ひばり公園"))


@pytest.mark.parametrize("choice", [0, -1])
@pytest.mark.parametrize("trouble", [near_duplicate, disagreement, doubtful_year, changed_source])
def test_each_item_s_commands_settle_it(world, trouble, choice):
    trouble(world)
    [item] = reviewed(world)
    assert item["topic"] == trouble.__name__.replace("_", "-")
    assert item["commands"][choice] in run(world, "review").stdout
    run(world, *item["commands"][choice].replace("DAYS", "2027-05-16").split()[1:])
    assert item["topic"] not in [each["topic"] for each in reviewed(world)]


def test_an_edit_that_makes_a_twin_is_reviewed(world):
    world.store(FESTIVAL)
    world.store(record(FESTIVAL.name, "6月9日", venue="ひばり公園"), seed=TOURISM)
    run(world, "edit", ids(world)[0], "--days", "6月9日")
    [item] = reviewed(world)
    run(world, *item["commands"][0].split()[1:])
    assert (world.days(), reviewed(world)) == (["6/9"], [])
