import os
import subprocess
import sys
from datetime import date, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from moyooshi.cli import main
from storage.clock import JAPAN
from storage.database import open_database
from storage.feeds.rows import event_row
from storage.queries import EventFilter, find_events
from tests.storage.world import CITY, OWN_PAGE, record

LIST = "行事名,開催日,会場,料金,URL\n第3回ひばり朝市,5月9日,ひばり公園,無料,https://kanko.example/1\n夜市,未定\n"


def run(location, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--db", str(location)])


def test_rows_merge_with_crawled_events_and_a_second_import_changes_nothing(world, tmp_path):
    world.store(record("第3回ひばり朝市", "5月9日", venue="ひばり公園"))
    (file := tmp_path / "list.csv").write_bytes(LIST.encode("cp932"))
    result = run(world.location, "import", file, "--as-of", "2027-04-01")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "Not read: row 3: 「未定」 is not a day\nRead 1 row (1 not read): 0 new events, 1 changed\n"
    [event] = world.events()
    assert event["fee"] == "無料"
    assert {source["url"] for source in event["sources"]} == {CITY.url, "https://kanko.example/1"}
    assert "0 new events, 0 changed" in run(world.location, "import", file, "--as-of", "2027-04-01").stderr


def test_an_old_file_s_days_do_not_roll_forward(world, tmp_path):
    (file := tmp_path / "list.csv").write_text(LIST, "utf-8")
    os.utime(file, (saved := datetime(2024, 4, 1, tzinfo=JAPAN).timestamp(), saved))
    run(world.location, "import", file)
    assert [event["start_date"] for event in world.events()] == [date(2024, 5, 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "cannot be read"), ("行事名,開催日\n", "holds no events"), ("行事名,開催日\n朝市,\x1b[2J", "no row that")],
)
def test_a_file_that_gives_nothing_fails_and_makes_no_database(tmp_path, text, cause):
    if text:
        (tmp_path / "list.csv").write_text(text, "utf-8")
    result = run(tmp_path / "new.db", "import", tmp_path / "list.csv")
    assert (result.exit_code, cause in result.stderr, "\x1b" in result.stderr) == (1, True, False)
    assert not (tmp_path / "new.db").exists()


@pytest.mark.parametrize("name", ["a.csv", "332020_event.csv", "a.jsonl", "a.ics"])
def test_our_feeds_carry_events_to_another_database(world, tmp_path, name):
    keys = ["name", "start_date", "end_date", "start_time", "end_time", "venue", "url"]
    world.store(record("-5度の朝市", "5月3日～5日 9時～12時", venue="ひばり公園", fee="500", url=OWN_PAGE))
    if not name.endswith(".ics"):
        keys += ["fee", "check"]
        whens = {"蛍": "6月上旬", "花展": "5月3日から", "絵画展": "6月30日まで", "夜市": "5月8日（予定）"}
        world.store(*(record(*each, url=f"{CITY.url}{each[0]}") for each in whens.items()), url=f"{CITY.url}2")
        keys.remove("url")
    run(world.location, "export", tmp_path / name)
    options = ("import", tmp_path / name, "--as-of", "2027-04-14")
    run(tmp_path / "other.db", *options)
    assert run(tmp_path / "other.db", *options).stderr.removesuffix(", 0 changed\n").strip().endswith(" 0 new events")
    with open_database(tmp_path / "other.db") as other:
        copies = [event_row(event) for event in find_events(other, EventFilter())]
    assert [[event[key] for key in keys] for event in copies] == [
        [each[key] for key in keys] for each in world.events()
    ]


@pytest.mark.parametrize("name", ["a.csv", "332020_event.csv", "a.jsonl", "a.ics"])
def test_an_old_feed_of_ours_brings_back_no_old_day(world, tmp_path, name):
    world.store_own_page(record("朝市", "5月3日"))
    run(world.location, "export", tmp_path / name)
    world.store_own_page(record("朝市", "5月10日"))
    told = "0 corrections, 0 new events" if name == "a.csv" else "Passed over 1 row"
    assert told in run(world.location, "import", tmp_path / name).stderr
    assert world.days() == ["5/10"]


def test_a_list_is_fetched_from_its_address(world, tmp_path):
    (tmp_path / "list.csv").write_bytes(LIST.encode("cp932"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/list.csv"
        command = [sys.executable, "-m", "moyooshi", "import", address, "--as-of", "2027-04-01", "--db", world.location]
        result = subprocess.run(command, capture_output=True)
        server.shutdown()
    assert result.returncode == 0, result.stderr
    assert world.days() == ["5/9"]
