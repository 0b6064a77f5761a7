import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from seeds.lists import Seed
from storage import clock
from storage import database as database_module
from storage.copying import copy_database
from storage.database import open_database
from storage.errors import StorageError
from storage.listings import SiteSearch  # noqa: F401 (adds its table to the metadata)
from storage.location import locate
from storage.migrations import LATEST_REVISION, VERSION_TABLE
from storage.models import Base, Site
from storage.pages import recall_page
from storage.search import INDEX_TABLE
from storage.timing import tables  # noqa: F401 (adds its tables to the metadata)
from tests.storage.world import CITY, TOURISM, World, record


@pytest.fixture
def path(tmp_path):
    return tmp_path / "催し 100%?.db"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_what_the_models_describe(path):
    with open_database(path) as database, database.reading() as session:
        options = {"version_table": VERSION_TABLE, "include_name": lambda name, *_: INDEX_TABLE not in str(name)}
        context = MigrationContext.configure(session.connection(), opts=options)
        assert compare_metadata(context, Base.metadata) == []
        assert context.get_current_revision() == LATEST_REVISION
    assert run_sql(path, "PRAGMA journal_mode") == [("wal",)]


def test_a_database_of_revision_0007_opens_whole(database_location, tmp_path, monkeypatch):
    festival, source = record("若葉まつり", "2027年5月3日", venue="若葉公園"), World(tmp_path / "source.db")
    monkeypatch.setattr(clock, "now", source.now)
    with source.database:
        source.store(festival)
        events = source.events()
    with monkeypatch.context() as older:
        upgrade = command.upgrade
        older.setattr(command, "upgrade", lambda config, _: upgrade(config, "0007"))
        run_sql(source.location, 'UPDATE match_keys SET "key" = -"key"')  # they were other numbers then
        copy_database(source.location, database_location)
    opened = World(database_location)
    with opened.database:
        assert opened.events(words=("若葉",), venue="公園") == events
        opened.store(festival, record("若葉寄席", "2027年5月4日"), seed=TOURISM)
        assert [len(event["sources"]) for event in opened.events(words=("若葉",))] == [2, 1]


def test_a_path_a_url_and_the_environment_name_the_same_file(tmp_path, monkeypatch):
    path = tmp_path / "events.db"
    monkeypatch.delenv("MOYOOSHI_DB", raising=False)
    assert locate(None).path.name == "moyooshi.db"
    monkeypatch.setenv("MOYOOSHI_DB", str(path))
    assert locate(None).path == locate(f"sqlite:///{path}").path == locate(path).path == path


def newer(path):
    open_database(path).close()
    run_sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer moyooshi"),
        (lambda path: run_sql(path, "CREATE TABLE events (id)"), "another program"),
        (lambda path: run_sql(path, "CREATE TABLE alembic_version (version_num)"), "another program"),
        (lambda path: path.write_text("url\nhttps://a.example/\n"), "not a database"),
        (lambda path: path.write_bytes(b"\n"), "not a database"),
    ],
)
def test_what_is_not_ours_is_refused_untouched(path, make, cause):
    make(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        open_database(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_folder_or_a_path_through_a_file_is_refused(path):
    with pytest.raises(StorageError, match="is a folder"):
        open_database(path.parent)
    path.touch()
    with pytest.raises(StorageError, match="cannot be opened"):
        open_database(path / "events.db")


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="file modes do not bind this user")
def test_a_read_only_database_says_so(path):
    open_database(path).close()
    path.chmod(0o444)
    with pytest.raises(StorageError, match="read-only"), open_database(path) as database, database.writing() as session:
        session.add(Site(url="https://a.example/"))


def test_a_locked_database_can_be_read_and_says_why_it_cannot_be_written(path, monkeypatch):
    monkeypatch.setattr(database_module, "BUSY_SECONDS", 0.05)
    open_database(path).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with (
            open_database(path) as database,
            pytest.raises(StorageError, match="locked"),
            database.writing() as session,
        ):
            session.scalar(select(Site))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:secret@db.example:port/events", "cannot be read"),
        ("postgresql:/me:secret@db.example/events", "cannot be read"),
        ("postgresql://me:a@secret@db.example/events", "%40"),
        ("host=db.example password=secret", "by a URL"),
        ("mysql://me:secret@db.example/events", "not mysql"),
        ("sqlite://", "memory"),
    ],
)
def test_a_url_that_cannot_be_used_is_explained_without_its_password(url, cause):
    with pytest.raises(StorageError, match=cause) as refusal:
        open_database(url)
    assert "secret" not in str(refusal.value)


def test_processes_may_create_one_database_at_once(database_location):
    script = (
        "import sys, alembic.command, storage.database as d; print(flush=True); input(); d.open_database(sys.argv[1])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, database_location], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda process: process.communicate(b"\n"), processes))
    assert [process.returncode for process in processes] == [0, 0, 0]
    with open_database(database_location) as database, database.reading() as session:
        assert session.scalars(text(f"SELECT * FROM {VERSION_TABLE}")).all() == [LATEST_REVISION]


def test_writers_that_read_first_lose_no_update(database_location):
    def count_up(_):
        with open_database(database_location) as database:
            for _ in range(40):
                with database.writing() as session:
                    session.scalar(select(Site)).name += "|"

    with open_database(database_location) as database, database.writing() as session:
        session.add(Site(url="https://a.example/", name=""))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(count_up, range(2)))
    with open_database(database_location) as database, database.reading() as session:
        assert len(session.scalar(select(Site.name))) == 80


def test_a_reader_sees_one_snapshot(world):
    with world.database.reading() as reader:
        assert reader.scalar(select(Site)) is None
        world.store(record("朝市", "5月1日"))
        assert reader.scalar(select(Site)) is None


def test_writers_at_once_give_the_events_of_one_writer(world):
    def store(number):
        records = [record(name, "5月1日 10:00", venue="中央公園") for name in ("朝市", "陶芸教室", "星空観察会")]
        world.store(*records, url=f"{CITY.url}{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(store, range(8)))
    assert [len(event["sources"]) for event in world.events()] == [8, 8, 8]


def test_nul_and_very_long_values_are_stored(world):
    noise = random.Random(0)
    letters, kanji = noise.randbytes(5000).hex(), "".join(chr(noise.randrange(0x4E00, 0x9FA0)) for _ in range(3000))
    seed = Seed(f"https://city.example/{letters}", "みどり\0市")
    records = record(kanji, "5月1日", venue=kanji, url=f"https://{letters}.example/"), record("朝\0市", "5月2日")
    for _ in range(2):
        world.store(*records, seed=seed, etag="a\0b", content_type="text/html\0", links=["\0"])
    assert world.days() == ["5/1", "5/2"]
    assert recall_page(world.database, seed.url).links == ["\0"]
    assert world.events(venue="無\0い") == []
