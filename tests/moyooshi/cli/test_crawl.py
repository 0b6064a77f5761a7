import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest
from click.testing import CliRunner

from moyooshi.cli import main
from storage import database
from tests.crawler.running import crawl, stored_events
from tests.crawler.web import Reply, Web, events


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give its URL, --seeds sites.csv or --prefecture"),
        (["sites.csv"], "is not a web address"),
        (["--seeds", "missing.csv"], "missing.csv cannot be read"),
        (["--prefecture", "武蔵国"], "武蔵国"),
        (["--delay", "nan"], "a number of seconds"),
        (["--delay", "-1"], "a number of seconds"),
    ],
)
def test_a_mistake_gets_one_line_and_makes_no_database(tmp_path, arguments, words):
    result = CliRunner().invoke(main, ["crawl", "--db", str(tmp_path / "db"), *arguments])
    assert result.exit_code != 0
    assert words in result.stderr.splitlines()[-1]
    assert not (tmp_path / "db").exists()


def test_a_locked_database_is_refused_before_any_request(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    database.open_database(tmp_path / "db").close()
    with Web() as web, closing(sqlite3.connect(tmp_path / "db")) as other_program:
        server = web.serve({})
        other_program.execute("BEGIN IMMEDIATE")
        result = CliRunner().invoke(main, ["crawl", "--db", str(tmp_path / "db"), server.url])
    assert (result.exit_code, server.hits) == (1, [])
    assert "locked by another program" in result.stderr


def test_a_seed_list_labels_its_events_and_a_failure_is_plain(tmp_path):
    with Web() as web:
        good, down = f"{web.serve({'/': events('陶芸')}).url}/", f"{web.closed_port()}/"
        rows = f"name,url,municipality\n公民館\x1b[2J,{good},倉敷市\n図書館,{down},\n"
        (tmp_path / "sites.csv").write_text(rows, encoding="cp932")
        run = crawl(tmp_path / "db", "--seeds", tmp_path / "sites.csv", "--prefecture", "岡山")
    assert run.out.splitlines() == [
        f"公民館 [2J ({good}): 1 page, 2 events new, 0 changed",
        f"図書館 ({down}): FAILED: the server refused the connection",
    ]
    assert (run.status, run.err) == (1, "1 of 2 sites failed. Stored events are kept.\n")
    event = stored_events(tmp_path / "db")["陶芸教室"]
    assert (event["prefecture"], event["municipality"]) == ("岡山県", "倉敷市")


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C for one process on Windows")
def test_ctrl_c_waits_for_no_server_and_keeps_what_was_read(tmp_path):
    is_waiting = Event()

    def hang(hit):
        is_waiting.set()
        return Reply(after=600)

    with Web() as web:
        pages = {"/": events("陶芸", links={"次へ": "?page=2"}), "/?page=2": events("書道", links={"次へ": "?page=3"})}
        server = web.serve({**pages, "/?page=3": hang})
        paused = web.serve({"/robots.txt": "User-agent: *\nCrawl-delay: 100"})
        command = [sys.executable, "-m", "moyooshi", "crawl", "--db", tmp_path / "db", server.url, paused.url]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            assert is_waiting.wait(60)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=25)
    assert (process.returncode, err) == (130, "Interrupted. The pages read so far are stored.\n")
    assert out == f"{server.url}/: not finished; 2 pages, 4 events new, 0 changed\n{paused.url}/: not finished\n"
    assert {"陶芸教室", "書道教室"} <= set(stored_events(tmp_path / "db"))
