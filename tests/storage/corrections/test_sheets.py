from dataclasses import replace
from datetime import datetime, time
from unicodedata import normalize

import openpyxl
import pytest

from tests.storage.corrections.desk import column, exported, ids, reviewed, run, save
from tests.storage.world import CITY, OWN_PAGE, record

MARKET = record("𠮷田のCafé朝市〜春〜祭☕", "5月9日 9時", venue="=広場", fee="1,000", url=OWN_PAGE)
OTHERS = record("蛍の夕べ", "6月上旬"), record("花展", "7月3日から"), record("絵画展", "8月1日～5日 10時～17時")
NEW_ROW = {"開催日": "2027/5/20", "催し名": "夜市", "会場": "駅前"}


@pytest.fixture
def rows(world):
    world.store(MARKET, *OTHERS)
    return exported(world)


@pytest.fixture
def hand_in(world, tmp_path):
    return lambda rows, name="week.csv", **how: run(world, "import", save(tmp_path / name, rows, **how)).stderr


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig"])
@pytest.mark.parametrize(
    "cells",
    [
        {},
        {"開催日": "2027/5/9", "時間": "9:00:00", "料金": "1000", "会場": "=広場"},
        {"開催日": "46516", "時間": "0.375", "催し名": "??田のCafe朝市?春?祭?"},
        {"開催日": "5/9/2027", "時間": "9:00 AM"},
        {"開催日": "5月9日"},
    ],
)
def test_what_excel_does_is_no_correction(rows, hand_in, encoding, cells):
    rows[0] |= cells
    assert hand_in(rows[::-1], encoding=encoding) == "Read 4 rows: 0 corrections, 0 new events\n"


def test_a_start_past_midnight_is_refused(world, rows, hand_in, tmp_path):
    assert "give the next day, and 1:00" in hand_in([rows[0] | {"時間": "25:00"}, rows[1]])
    book = openpyxl.Workbook()
    rows[0]["時間"] = datetime.fromisoformat("1900-01-01 01:00")  # as Excel holds 25:00
    for cells in (rows[0].keys(), *(row.values() for row in rows)):
        book.active.append(list(cells))
    book.save(tmp_path / "week.xlsx")
    assert "give the next day, and 1:00" in run(world, "import", tmp_path / "week.xlsx").stderr
    assert (world.days()[0], column(world, "start_time")[0]) == ("5/9", time(9))


@pytest.mark.parametrize("headers", [None, ["版", "料金", "ID"], ["ID", "料金", "催し名", "開催日"]])
def test_an_old_sheet_corrects_its_changed_cell_and_undoes_no_news(world, rows, hand_in, headers):
    world.store(record(MARKET.name, "5月16日 10時", venue="=広場", fee="1,000", url=OWN_PAGE), *OTHERS)
    rows[0]["料金"] = "無料"
    assert "row 2: " in (told := hand_in(rows[:2], headers=headers))
    assert "fee 1,000 → 無料\nRead 2 rows: 1 correction," in told
    assert (world.days()[0], column(world, "fee")) == ("5/16", ["無料", None, None, None])
    assert "0 corrections" in hand_in(rows, "copy.csv", headers=headers)
    run(world, "undo", 1)
    assert "0 corrections" in hand_in(rows, headers=headers)
    assert column(world, "fee")[0] == "1,000"


def test_decomposed_letters_and_a_cleared_column_are_no_corrections(rows, hand_in):
    rows = [row | {"催し名": normalize("NFD", row["催し名"]), "市区町村": ""} for row in rows]
    assert "taken as deleted: 市区町村\nRead 4 rows: 0 corrections" in hand_in(rows, encoding="utf-8")


def test_versions_that_raise_no_sequence_are_told_apart(world, rows, hand_in):
    world.store(MARKET, *OTHERS, seed=replace(CITY, municipality="倉敷市"))
    newer = exported(world)
    assert "0 corrections" in hand_in(rows)
    newer[0]["市区町村"] = "みどり市"
    hand_in(newer)
    assert column(world, "municipality")[:2] == ["みどり市", "倉敷市"]


def test_an_edit_of_a_cell_that_the_source_has_changed_meanwhile_is_reviewed(world, rows, hand_in):
    world.store(replace(MARKET, fee="2,000"), *OTHERS)
    hand_in([rows[0] | {"料金": "500"}])
    assert (column(world, "fee")[0], [item["topic"] for item in reviewed(world)]) == ("500", ["changed-source"])


def test_an_unreadable_cell_costs_only_itself_and_lost_letters_come_back(world, rows, hand_in):
    rows[0] |= {"開催日": "5月40日", "催し名": "第2回 " + MARKET.name, "状況": "中止"}
    rows[1] |= {"開催日": "6月5日", "出典": "https://hotaru.example/"}
    rows[2] |= {"状況": "非表示"}
    assert "Not read: row 2: 開催日: 「5月40日」" in hand_in(rows)
    market, fireflies, _ = world.events()
    assert (market["name"], market["status"]) == ("第2回 𠮷田のCafé朝市～春～祭☕", "cancelled")
    assert (world.days()[:2], fireflies["check"], fireflies["url"]) == (["5/9", "6/5"], None, "https://hotaru.example/")


def test_a_workbook_s_typed_cells_are_read(world, rows, tmp_path):
    rows[0] |= {"開催日": datetime.fromisoformat("2027-05-10"), "時間": time(9), "料金": 1000}
    book = openpyxl.Workbook()
    for cells in (["来週の催し"], [], rows[0].keys(), *(row.values() for row in rows)):
        book.active.append(list(cells))
    book.save(tmp_path / "week.xlsx")
    assert "1 correction," in run(world, "import", tmp_path / "week.xlsx").stderr
    assert world.days()[0] == "5/10"


def test_added_rows_are_neither_doubled_nor_lost(world, rows, hand_in):
    assert "1 new event" in hand_in([*rows, NEW_ROW])
    assert "0 corrections, 0 new events" in hand_in([*rows, NEW_ROW], "copy.csv")
    [added] = ids(world, words=("夜市",))
    hand_in([*rows, NEW_ROW | {"開催日": "2027/5/21"}])
    hand_in([*rows, NEW_ROW], "copy.csv")
    assert (ids(world, words=("夜市",)), world.days(words=("夜市",))) == ([added], ["5/21"])
    hand_in([*exported(world)[2:], NEW_ROW | {"開催日": "2027/5/28"}])
    assert (world.days(words=("夜市",)), column(world, "check", words=("夜市",))) == (["5/21", "5/28"], [None, None])
    run(world, "undo", added)
    assert world.days(words=("夜市",), everything=True) == ["5/28"]


def test_a_copied_row_does_not_overwrite_its_original(world, rows, hand_in):
    assert "row 2: it has the ID of row 3" in hand_in([rows[0] | NEW_ROW, *rows])
    assert column(world, "name")[0] == MARKET.name


def test_old_rows_bring_nothing_back_without_their_ids_or_events(world, hand_in):
    world.store(record("朝市", "5月9日"), record("体操", "毎月第3日曜"))
    rows = exported(world)
    world.store(record("朝市", "5月16日"))
    assert hand_in(rows).endswith("0 corrections, 0 new events\n")
    rows[0]["料金"] = "無料"
    rows[1]["料金"] = "無料"
    assert hand_in(rows, headers=list(rows[0])[:-2]).count("the ID column is gone") == 2
    assert world.days() == ["5/16"]


def test_a_row_of_a_merged_event_corrects_the_survivor(world, rows, hand_in):
    run(world, "merge", rows[0]["ID"], rows[3]["ID"])
    rows[3]["申込"] = "不要"
    assert "1 correction," in hand_in(rows)
    assert column(world, "booking").count("不要") == 1
