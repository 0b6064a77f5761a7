import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import MetaData, select, update

from moyooshi.cli import main
from storage import copying
from storage.copying import copy_database
from storage.corrections.editing import hide_event
from storage.database import open_database
from storage.errors import StorageError
from storage.models import Event
from storage.search import INDEX_TABLE
from tests.postgresql import PASSWORD
from tests.storage.world import NEXT_TOWN, World, record


@pytest.fixture
def town(world, monkeypatch):
    """With a history, a correction, and an event merged into a later one."""
    monkeypatch.setattr(copying, "_BATCH", 2)
    others = [record(name, "5月3日", venue="中央公園") for name in ("花火大会", "陶芸教室", "星空観察会")]
    world.store(record("朝市", "5月1日 9:00"), *others, links=[["次へ", None]], body=bytes(range(256)))
    world.store(record("朝市", "5月1日 8:00"), *others, links=[["次へ", None]], body=bytes(range(255)))
    world.store(record("盆踊り", "8月13日～15日"), seed=NEXT_TOWN)
    with world.database.writing() as session:
        session.execute(update(Event).filter_by(name="陶芸教室").values(merged_into_id=5))
        hide_event(session, session.scalar(select(Event).filter_by(name="星空観察会")))
    return world


def contents(location):
    with open_database(location) as database, database.reading() as session:
        metadata = MetaData()
        metadata.reflect(session.connection(), only=lambda name, _: not name.startswith(INDEX_TABLE))
        return {name: sorted(map(repr, session.execute(select(table)))) for name, table in metadata.tables.items()}


def test_a_round_trip_through_both_kinds_changes_nothing(town, cluster, tmp_path):
    original = contents(town.location)
    assert original["event_changes"] and original["corrections"]
    source = town.location
    for target in (cluster.new_database(), tmp_path / "backup.db"):
        counts = copy_database(source, target)
        assert contents(target) == original
        assert counts["events"] == 5
        source = target


def test_the_copy_is_searched_and_written_like_the_original(town, request, tmp_path):
    is_file = town.database.location.path
    copy_database(town.location, target := request.getfixturevalue("postgresql_url") if is_file else tmp_path / "b.db")
    copy = World(target)
    with copy.database:
        assert copy.events(words=("花火",)) == town.events(words=("花火",)) != []
        for each in (town, copy):
            each.store(record("古本市", "6月1日"), url="https://city.example/more", as_of=town.moment.date())
        assert copy.days() == town.days()


def test_what_is_written_meanwhile_is_left_out_whole(town, tmp_path, monkeypatch):
    def write_meanwhile(*arguments):
        batches = real(*arguments)
        yield next(batches)
        town.store(record("古本市", "6月1日"), url="https://city.example/more")
        yield from batches

    real, before = copying._batches, contents(town.location)
    monkeypatch.setattr(copying, "_batches", write_meanwhile)
    copy_database(town.location, tmp_path / "backup.db")
    assert contents(tmp_path / "backup.db") == before != contents(town.location)


def test_a_target_that_holds_data_is_refused(town, tmp_path):
    before = contents(town.location)
    open_database(tmp_path / "empty.db").close()
    for source in (tmp_path / "empty.db", town.location):
        with pytest.raises(StorageError, match="already holds data"):
            copy_database(source, town.location)
    assert contents(town.location) == before


def test_an_interrupted_copy_leaves_nothing(town, cluster, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    server, folder = cluster.new_database(), tmp_path / "backups"
    monkeypatch.setattr(copying, "_link", interrupt)
    for target in (server, folder / "backup.db"):
        with pytest.raises(KeyboardInterrupt):
            copy_database(town.location, target)
    assert list(folder.iterdir()) == []
    assert [name for name, rows in contents(server).items() if rows] == ["moyooshi_version"]


def test_the_log_of_a_deleted_database_does_not_spoil_the_copy(town, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("PRAGMA journal_mode = WAL; CREATE TABLE stale (id)")
        (tmp_path / "backup.db-wal").write_bytes((tmp_path / "old.db-wal").read_bytes())
    copy_database(town.location, tmp_path / "backup.db")
    assert contents(tmp_path / "backup.db") == contents(town.location)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["{town}", "{folder}/backup.db"], 0, "Copied 2 sites, 2 pages and 5 events"),
        (["{folder}/missing.db", "{town}"], 1, "there is no database"),
        (["{town}", ""], 2, "TARGET is empty"),
        (["{folder}/a.db", "{folder}/b.db", "{town}"], 2, "unexpected extra argument"),
    ],
)
def test_the_command_says_one_line_and_no_password(town, tmp_path, arguments, status, message):
    arguments = [argument.format(town=town.location, folder=tmp_path) for argument in arguments]
    result = CliRunner().invoke(main, ["db", "copy", *arguments])
    assert (result.exit_code, len(result.output.splitlines())) == (status, 1)
    assert message in result.output
    assert PASSWORD not in result.output
