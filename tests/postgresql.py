"""A PostgreSQL server of the tests' own, which they may stop and start. Without one, its tests are skipped."""

import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

from storage.database import open_database

PASSWORD = "sesame-7f3a"
_NEED = "tests on PostgreSQL need"
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = off
full_page_writes = off
autovacuum = off
shared_buffers = 32MB
"""


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._numbers = programs, folder, count()
        self.port = _free_port()
        # PostgreSQL refuses to run as root.
        self._as_user = {"user": "nobody"} if sys.platform != "win32" and os.geteuid() == 0 else {}
        if self._as_user:
            shutil.chown(folder, **self._as_user)
        (folder / "password").write_text(PASSWORD)
        self._run(
            "initdb", "-U", "owner", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N"
        )
        with (folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"{_SETTINGS}port = {self.port}\n")

    def start(self):
        self._run("pg_ctl", "start", "--log", "log")

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    def url(self, name):
        return f"postgresql://owner:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"test_{next(self._numbers)}"
        run_sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop(self, url):
        run_sql(self.url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, stdout=subprocess.DEVNULL, check=True, **self._as_user)


def run_sql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def _free_port():
    """Below those that the system hands out, so that nothing takes it during a restart."""
    while True:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", random.SystemRandom().randrange(20_000, 30_000)))
            return probe.getsockname()[1]


def _programs():
    """Debian keeps them off the PATH."""
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    return initdb and Path(initdb).parent


def pytest_runtest_logreport(report):
    """The summary folds the skips of one place into one line, in place of hundreds."""
    if report.skipped and isinstance(report.longrepr, tuple) and _NEED in report.longrepr[2]:
        report.longrepr = (__file__, 1, report.longrepr[2])


@pytest.fixture(scope="session")
def cluster():
    give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRESQL") else pytest.skip
    if not _programs():
        give_up(f"{_NEED} its server (Debian: apt-get install postgresql)")
    if not (find_spec("psycopg") and find_spec("procrastinate")):
        give_up(f"{_NEED} the extra (.venv/bin/pip install --editable '.[postgres]')")
    with tempfile.TemporaryDirectory(prefix="moyooshi-postgresql-") as folder:
        cluster = Cluster(_programs(), Path(folder))
        cluster.start()
        yield cluster
        cluster.stop("immediate")


@pytest.fixture
def postgresql_url(cluster):
    """An empty database."""
    url = cluster.new_database()
    yield url
    cluster.drop(url)


@pytest.fixture(scope="session")
def migrated_template(cluster):
    """Copying it is much quicker than migrating."""
    url = cluster.new_database()
    open_database(url).close()
    return url.rpartition("/")[2]


@pytest.fixture(params=["sqlite", "postgresql"])
def database_location(request, tmp_path):
    """An empty database of each kind in turn."""
    return str(tmp_path / "events.db") if request.param == "sqlite" else request.getfixturevalue("postgresql_url")
