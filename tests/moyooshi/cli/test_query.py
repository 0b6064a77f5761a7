import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from rich.cells import cell_len
from sqlalchemy import update

from extraction.records import Status
from moyooshi.cli import main
from storage.models import Event
from tests.storage.world import CITY, NEXT_TOWN, OWN_PAGE, TOURISM, record

HOSTILE = "[bold]♥𠮷[/x] :smile: \x1b[2J\x9b\u202e"


@pytest.fixture
def query(world):
    world.store(
        record("春の祭", "2027年4月11日"),
        record("刀剣展", "2027年3月1日～5月30日"),
        record("植木市", "4月13日～15日"),
        record("ＪＡＺＺ 100%", "4月18日 18:00～20:00", venue="ひばりホール", fee="500円", url=OWN_PAGE),
        record("朝市", "4月18日 8:00", status=Status.CANCELLED),
        record("蛍の夕べ", "6月上旬"),
    )
    world.store(record("ﾊﾅﾋﾞ・花火大会", "4月19日"), seed=NEXT_TOWN)
    return lambda *arguments: CliRunner().invoke(main, ["query", "--db", world.location, *arguments])


@pytest.mark.parametrize(
    ("arguments", "initials"),
    [
        ("", "植朝Ｊﾊ蛍刀"),
        ("--all", "刀春植朝Ｊﾊ蛍"),
        ("--week this", "植朝Ｊ刀"),
        ("--week next", "ﾊ刀"),
        ("--weekend", "朝Ｊ刀"),
        ("--weekend --week next", "刀"),
        ("--limit 2", "植朝"),
        ("--venue ひばりﾎｰﾙ", "Ｊ"),
        ("--venue jazz", ""),
        ("--venue %", ""),
        ("--site あおば", "ﾊ"),
        ("--site http://TOWN.example/", "ﾊ"),
        ("--to 2027-04-17", "植刀"),
        ("--to 2027-04-11", "刀春"),
        ("--all --to 2027/4/11", "刀春"),
        ("--from 20270411 --to ２０２７年４月１３日", "春植刀"),
        ("--from 2027.6.10", "蛍"),
        ("花火", "ﾊ"),
        ("はなび", "ﾊ"),
        ("--all 祭", "春"),
        ("jazz ひばり", "Ｊ"),
        ("%", "Ｊ"),
        ("_", ""),
        ("--prefecture 岡山 --municipality あおば", "ﾊ"),
        ("--prefecture 京都府", ""),
    ],
)
def test_filters_and_order(query, arguments, initials):
    result = query("--format", "jsonl", *arguments.split())
    assert result.exit_code == 0
    assert "".join(json.loads(line)["name"][0] for line in result.stdout.splitlines()) == initials


def test_a_line_of_jsonl(query):
    event = json.loads(query("jazz", "--format", "jsonl").stdout)
    assert event.pop("id").startswith("ev")
    assert event == dict.fromkeys(["address", "notes", "booking", "contact", "check", "kind", "municipality_code"]) | {
        "changed_at": "2027-04-14T09:00:00+09:00",
        "is_area_assumed": True,
        "sequence": 0,
        "name": "ＪＡＺＺ 100%",
        "start_date": "2027-04-18",
        "end_date": "2027-04-18",
        "start_time": "18:00",
        "end_time": "20:00",
        "when": "4月18日 18:00～20:00",
        "venue": "ひばりホール",
        "fee": "500円",
        "url": OWN_PAGE,
        "status": "scheduled",
        "prefecture": "岡山県",
        "municipality": "みどり市",
        "last_seen": "2027-04-14T09:00:00+09:00",
        "sources": [{"url": CITY.url, "site": "みどり市"}],
    }


def test_the_table_fits_a_terminal_and_shows_what_sites_wrote_as_text(query, world, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    world.store(record(HOSTILE, "5月1日"), record("長い" * 50, "5月2日～9日", venue="広い" * 30), url=OWN_PAGE)
    table = query().stdout
    assert max(map(cell_len, table.splitlines())) <= 80
    for text in ("2027年4月18日(日)", "【中止】朝市", "「6月上旬」", "[bold]", ":smile:"):
        assert text in table
    assert not {"\x1b", "\x9b", "\u202e"} & set(table)
    assert "6月1日" not in table


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("祭", "--all shows 1 past event."),
        ("花火 --week this", "1 event on other days"),
        ("--municipality 倉敷市", "6 events elsewhere"),
        ("能", "of 7 stored"),
    ],
)
def test_an_empty_result_says_why(query, arguments, reason):
    result = query(*arguments.split())
    assert (result.exit_code, result.stdout) == (0, "")
    assert reason in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--from 01/02/2027", "year first"),
        ("--to 2027-02-30", "not a day in the calendar"),
        ("--from 2027-05-02 --to 2027-05-01", "is after"),
        ("--week this --from 2027-05-02", "not both"),
        ("--weekend --to 2027-05-02", "not both"),
        ("--limit 0", "not in the range"),
        ("--prefecture 岡山市", "not a prefecture"),
    ],
)
def test_a_bad_filter_gets_one_line(query, arguments, cause):
    result = query(*arguments.split())
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert cause in line


def test_a_mistyped_database_is_not_created(query, tmp_path):
    result = query("--db", str(tmp_path / "typo" / "events.db"))
    [line] = result.stderr.splitlines()
    assert result.exit_code == 1
    assert "moyooshi crawl" in line
    assert not (tmp_path / "typo").exists()


def command(world, *arguments):
    return [sys.executable, "-m", "moyooshi", "query", "--all", "--db", world.location, *arguments]


@pytest.mark.parametrize(
    ("console", "form", "expected"),
    [("cp932", "table", "朝市".encode("cp932")), ("ascii", "table", b"10:00"), ("cp932", "jsonl", "♥𠮷".encode())],
)
def test_any_console_will_do(world, console, form, expected):
    world.store(record(f"朝市 {HOSTILE}", "5月1日 10:00"))
    environment = {**os.environ, "PYTHONIOENCODING": console}
    result = subprocess.run(command(world, "--format", form), env=environment, capture_output=True)
    assert result.returncode == 0
    assert [b"PYTHONIOENCODING" in line for line in result.stderr.splitlines()] == [True] * (console == "ascii")
    assert expected in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no always-full device")
def test_a_full_disk_gets_one_line(world):
    world.store(record("朝市", "5月1日"))
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(command(world, "--format", "jsonl"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "Error: the output cannot be written: the disk is full\n")


@pytest.mark.parametrize("form", ["table", "csv"])
def test_a_closed_pipe_is_quiet(world, form):
    world.store(record("朝市", "毎週日曜日"))
    with subprocess.Popen(command(world, "--format", form), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def change(world, name, **values):
    with world.database.writing() as session:
        session.execute(update(Event).filter_by(name=name).values(**values))


def test_unlisted_and_hidden_events_show_only_when_asked_for(query, world):
    world.wait(1)
    change(world, "朝市", status="unlisted", changed_at=world.now())
    change(world, "植木市", status="cancelled", changed_at=world.now())
    change(world, "刀剣展", is_hidden=True, changed_at=world.now())
    assert not re.search("朝市|刀剣展", query().stdout)
    assert all(text in query("--all").stdout for text in ("【掲載なし】朝市", "【非表示】刀剣展"))
    changed = map(json.loads, query("--changed-since", "2027-04-15", "--format", "jsonl").stdout.splitlines())
    assert [(event["name"], event["status"]) for event in changed] == [("植木市", "cancelled"), ("朝市", "unlisted")]


@pytest.mark.parametrize("name", ["query", "export"])
def test_what_was_left_out_is_counted(query, world, tmp_path, name):
    world.store(record("休館日", "4月19日"), url=CITY.url + "closed")
    world.store(record("山開き", "5月2日"), seed=TOURISM)

    def notes(*arguments):
        file = [str(tmp_path / "out.csv")] * (name == "export")
        return CliRunner().invoke(main, [name, *file, "--db", world.location, *arguments]).stderr

    assert "Left out 1 taken for closures" in notes()
    assert "Left out 1 event whose area is not known" in notes("--municipality", "みどり")
    assert "Left out" not in notes("--all", "--prefecture", "岡山")
    assert ("休館日" in query().stdout, "休館日" in query("--all").stdout) == (False, True)
