"""`run` as a process: for ever, stopped and killed."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from moyooshi.operating.claiming import claim_due
from moyooshi.operating.config import Config
from storage.database import open_database
from tests.simulation.prefecture import Happening

# Waits that only a fault exhausts.
PATIENCE = 90
# The command, with its waits shortened.
BRISK = """
import moyooshi.cli, storage.database
from moyooshi.operating import claiming, patience, rounds
claiming.LEASE_SECONDS, patience.PATIENCE_SECONDS, rounds._LOOK_SECONDS, storage.database.BUSY_SECONDS = 8, 1, 0.5, 1
moyooshi.cli.main()
"""
needs_signals = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture
def start_run(prefecture):
    def start_run():
        command = [sys.executable, "-c", BRISK, "run", "--db", prefecture.database]
        process = subprocess.Popen(
            command, cwd=prefecture.folder, stderr=subprocess.PIPE, errors="replace", start_new_session=True
        )
        prefecture.enter_context(process)
        prefecture.callback(process.kill)
        return process

    return start_run


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def wait_for_feed(prefecture, count):
    wait_until(lambda: (prefecture.folder / "all.jsonl").exists() and len(prefecture.feed()) == count)


def add_silent_site(prefecture):
    """A server that takes connections and never answers."""
    server = prefecture.enter_context(socket.create_server(("127.0.0.1", 0)))
    server.settimeout(PATIENCE)
    prefecture.command("sites", "add", f"http://127.0.0.1:{server.getsockname()[1]}/")
    return server


def wait_for_hang_up(connection):
    """Sooner than the crawler would give up by itself."""
    with connection:
        connection.settimeout(25)
        while connection.recv(4096):
            pass


def test_run_keeps_the_timetable_through_a_locked_night_and_takes_up_a_new_site(prefecture, start_run):
    hall = prefecture.site("公民館", programme={"陶芸教室": Happening(9, "公民館"), "朝市": Happening(10, "駅前広場")})
    prefecture.add_sites()
    run = start_run()
    wait_for_feed(prefecture, 2)

    hall.programme["俳句大会"] = Happening(12, "公民館")
    with closing(sqlite3.connect(prefecture.database, isolation_level=None, timeout=PATIENCE)) as other:
        wait_until(lambda: prefecture.status()["last_round"])
        other.execute("BEGIN IMMEDIATE")
        prefecture.clock.go_to(1)
        wait_until(prefecture.told)
    wait_for_feed(prefecture, 3)

    prefecture.site("図書館", programme={"おはなし会": Happening(5, "図書館"), "古本市": Happening(6, "図書館")})
    prefecture.add_sites()
    wait_for_feed(prefecture, 5)
    assert (run.poll(), hall.server.paths.count("/"), len(prefecture.told())) == (None, 2, 1)


@needs_signals
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_run_and_its_child_and_leaves_the_site_due_and_free(prefecture, start_run, number):
    server = add_silent_site(prefecture)
    run = start_run()
    connection, _ = server.accept()
    os.killpg(run.pid, number)
    wait_for_hang_up(connection)
    assert run.communicate(timeout=PATIENCE)[1].startswith("Stopped.")
    assert run.returncode == 0
    assert prefecture.status()["sites"][0]["note"] == "not crawled yet"
    with open_database(prefecture.database) as database:
        assert claim_due(database, Config())


def test_after_kill_9_the_child_ends_and_the_next_run_crawls_the_site(prefecture, start_run):
    server = add_silent_site(prefecture)
    run = start_run()
    connection, _ = server.accept()
    run.kill()
    wait_for_hang_up(connection)
    server.close()
    assert prefecture.run_once().exit_code == 0
    assert "refused the connection" in prefecture.status()["sites"][0]["note"]
