"""`moyooshi crawl` in a child process that meets a fault at a chosen step of its work.

A step is a connection to a server, a statement that writes, or a commit. The children are forked from a server that
has done the imports, which would otherwise be most of their time.
"""

import multiprocessing
import os
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock

from sqlalchemy import Engine, event

from moyooshi.cli import main
from tests.crawler.running import Run

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)

if "forkserver" in multiprocessing.get_all_start_methods():
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(
        ["crawler.crawling", "moyooshi.cli.crawl", "scrapy.core.downloader.handlers.http11"]
    )
else:
    processes = multiprocessing.get_context("spawn")


class Crawl:
    """`send` is a signal to get at step `at`. The disk has room for `room` SQLite pages. It starts with `together`."""

    def __init__(self, database, urls, *, send=None, at=None, room=None, together=None):
        self._folder = Path(mkdtemp(dir=database.parent))
        self._steps = processes.RawValue("i")
        arguments = ["crawl", "--db", str(database), "--delay", "0", *urls]
        self._process = processes.Process(
            target=_crawl, args=(arguments, self._folder, self._steps, send, at, room, together), daemon=True
        )
        self._process.start()

    @property
    def steps(self):
        return self._steps.value

    def wait(self):
        self._process.join(120)
        self._process.kill()
        run = Run(self._process.exitcode, *((self._folder / name).read_text("utf-8") for name in ("out", "err")))
        assert "Traceback" not in run.err, run.err
        return run


def _crawl(arguments, folder, steps, send, at, room, together):
    counting = Lock()

    def step(*_):
        with counting:
            steps.value += 1
            is_due = steps.value == at
        if is_due:
            os.kill(os.getpid(), send)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    sys.addaudithook(lambda name, _: name == "socket.connect" and step())
    event.listen(Engine, "commit", step)

    @event.listens_for(Engine, "before_cursor_execute")
    def count_writes(_connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            step()

    if room:
        event.listen(Engine, "connect", lambda connection, _: connection.execute(f"PRAGMA max_page_count = {room}"))
    with (
        (folder / "out").open("w", encoding="utf-8") as out,
        (folder / "err").open("w", encoding="utf-8") as err,
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        if together:
            together.wait(60)
        main(arguments)
