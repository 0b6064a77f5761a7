import csv
import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from moyooshi.cli import main
from storage.corrections.versions import version_of
from storage.feeds import opendata
from storage.queries import EventFilter, find_events
from tests.storage.world import CITY, OWN_PAGE, record


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "催し.csv"


def run(world, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--db", world.location])


def exported(world, sheet, *arguments):
    result = run(world, "export", sheet, *arguments)
    assert (result.exit_code, result.stdout) == (0, "")
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_row_is_ready_to_print(world, sheet):
    details = {"venue": "ひばり公園", "fee": "無料", "booking": "不要", "contact": "086-000-0000", "url": OWN_PAGE}
    world.store(record("陶器市", "5月3日～5日 10時から", **details), record("朝市", "5月9日"))
    assert exported(world, sheet, "陶器") == [
        {
            "開催日": "2027年5月3日(月)～5月5日(水)",
            "時間": "10:00～",
            "催し名": "陶器市",
            "会場": "ひばり公園",
            "市区町村": "みどり市",
            "料金": "無料",
            "申込": "不要",
            "問い合わせ": "086-000-0000",
            "状況": "開催",
            "要確認": "",
            "出典": f"{OWN_PAGE} {CITY.url}",
            "最終確認日": "2027年4月14日(水)",
            "ID": world.events()[0]["id"],
            "版": "v0-" + version_of(next(find_events(world.database, EventFilter()))).digest,
        }
    ]
    assert sheet.read_bytes().startswith(b"\xef\xbb\xbf")
    assert sheet.read_bytes() == run(world, "query", "陶器", "--format", "csv").stdout_bytes


@pytest.mark.parametrize("when", ["5月上旬", "2027年6月", "5月3日（予定）"])
def test_an_uncertain_day_is_given_in_the_page_s_words(world, sheet, when):
    world.store(record("蛍の夕べ", when))
    [row] = exported(world, sheet)
    assert row["開催日"] == f"「{when}」"
    assert row["要確認"]


def test_no_cell_is_run_or_converted_by_excel(world, sheet):
    formulas = ["=1+1", "+81 86", "-A1", "@SUM(A1)", "＝1+1", "\t=1", "\u200b=2"]
    values = ["0860000000", "1-2", "3/4", "1e5", "5月3日", "2027-05-03", "10:00", "(100)", "MARCH 1", "TRUE", "１－２"]
    plain = ["500円", "086-000-0000", '1,000円 "税込"', "3月のライオン", "1-2-3 ひばりビル"]
    cells = {text: "'" + text.strip("\t\u200b") for text in formulas + values} | {text: text for text in plain}
    cells |= {"前売;=1+1": "前売；=1+1", "大人\r\n=1": "大人 =1"}
    world.store(*(record(f"催し{number:02}", "5月3日", fee=text) for number, text in enumerate(cells)))
    assert [row["料金"] for row in exported(world, sheet)] == list(cells.values())


def test_a_failed_export_leaves_the_old_file_and_nothing_else(world, sheet, monkeypatch):
    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    world.store(record("朝市", "5月9日"))
    exported(world, sheet, "花火")
    old = sheet.read_bytes()
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    result = run(world, "export", sheet)
    assert (result.exit_code, sheet.read_bytes(), list(sheet.parent.iterdir())) == (1, old, [sheet])
    assert "No space left" in result.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("events.db", "the database itself"),
        ("out/../events.db-wal", "the database itself"),
        ("out", "is a folder"),
        ("nowhere/a.csv", "no folder"),
        ("a.xlsx", "name it a.csv"),
        ("花火", "does not end in .csv"),
    ],
)
def test_a_file_that_must_not_be_written_gets_one_line(world, sheet, name, cause):
    world.store(record("朝市", "5月9日"))
    result = run(world, "export", Path(world.location).parent / name)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1
    assert cause in line
    assert len(exported(world, sheet)) == 1


@pytest.mark.parametrize(
    "text", ["url,name\nhttps://city.example/,みどり市\n", "開催日,時間,催し名,会場,料金,申込,問い合わせ\n"]
)
def test_a_file_that_is_not_our_sheet_is_left_alone(world, sheet, text):
    sheet.write_bytes(text.encode())
    result = run(world, "export", sheet)
    assert (result.exit_code, sheet.read_bytes()) == (1, text.encode())
    assert "not a feed that moyooshi wrote" in result.stderr


@pytest.mark.parametrize(("encoding", "separator"), [("cp932", ","), ("utf-8-sig", ";"), ("utf-16", "\t")])
def test_our_sheet_is_replaced_after_excel_has_saved_it(world, sheet, encoding, separator):
    world.store(record("朝市", "5月9日"))
    [row] = exported(world, sheet)
    sheet.write_bytes(f"5月号\r\n{separator.join(['担当', *list(row)[:-3]])}\r\n".encode(encoding))
    assert exported(world, sheet) == [row]


@pytest.mark.parametrize(
    ("name", "options", "opening"),
    [
        ("a.ICS", [], "BEGIN:VCALENDAR"),
        ("a.atom", [], "<?xml"),
        ("a.xml", [], "<?xml"),
        ("a.jsonl", [], '{"id"'),
        ("332020_event.csv", [], "全国地方公共団体コード"),
        ("a.csv", ["--format", "opendata"], "全国地方公共団体コード"),
        ("calendar", ["--format", "ics"], "BEGIN:VCALENDAR"),
    ],
)
def test_each_format_is_written_and_replaced(world, sheet, name, options, opening):
    world.store(record("朝市", "5月9日"))
    for words in (["花火"], [], []):
        assert run(world, "export", sheet.with_name(name), *words, *options).exit_code == 0
    text = sheet.with_name(name).read_text("utf-8-sig")
    assert (text.startswith(opening), "朝市" in text) == (True, True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ics", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:another\r\nEND:VCALENDAR\r\n"),
        ("a.atom", '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom"/>'),
        ("a.jsonl", '{"name": "朝市", "start_date": "2027-05-09"}\n'),
        ("332020_event.csv", ",".join(opendata.HEADERS) + "\r\n332020,,0001,岡山県倉敷市,朝市\r\n"),
    ],
)
def test_another_s_file_in_a_format_of_ours_is_left_alone(world, sheet, name, text):
    sheet.with_name(name).write_bytes(text.encode())
    assert run(world, "export", sheet.with_name(name)).exit_code == 1
    assert sheet.with_name(name).read_bytes() == text.encode()


def test_a_format_that_contradicts_the_name_is_refused(world, sheet):
    assert "name it 催し.ics" in run(world, "export", sheet, "--format", "ics").stderr


def test_a_calendar_says_what_it_left_out(world, sheet):
    world.store(record("朝市", "5月9日"), record("蛍の夕べ", "6月上旬"))
    wrote, left_out = run(world, "export", sheet.with_suffix(".ics")).stderr.splitlines()
    assert wrote.startswith("Wrote 1 event ")
    assert left_out.startswith("Left out 1 event with no certain day")


@pytest.mark.parametrize(
    "edit", [lambda text: text.replace("朝市", "春の朝市"), lambda text: text + "2027/5/20,,夜店\r\n"]
)
def test_edits_are_not_written_over_until_they_are_imported(world, sheet, edit):
    world.store(record("朝市", "5月9日"))
    exported(world, sheet)
    edited = edit(sheet.read_bytes().decode()).encode()
    sheet.write_bytes(edited)
    refused = run(world, "export", sheet)
    assert refused.exit_code and "never imported" in refused.stderr
    assert sheet.read_bytes() == edited and [event["name"] for event in world.events()] == ["朝市"]
    assert run(world, "import", sheet).exit_code == 0
    assert [row["催し名"] for row in exported(world, sheet)] in (["春の朝市"], ["朝市", "夜店"])
