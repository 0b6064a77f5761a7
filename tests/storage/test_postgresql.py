"""What only a server can do: refuse a password, drop a connection, restart."""

import pkgutil
import sys
from importlib import import_module
from threading import Timer

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner
from sqlalchemy import event, func, select, text

import storage
from moyooshi.cli import main
from storage import postgresql
from storage.database import open_database
from storage.errors import ConnectionLostError, StorageError
from storage.listings import SiteSearch  # noqa: F401 (adds its table to the metadata)
from storage.migrations import VERSION_TABLE
from storage.models import Base, Site
from tests.postgresql import PASSWORD, run_sql

HANG_UP = "SELECT pg_terminate_backend(pg_backend_pid())"


@pytest.fixture
def database(postgresql_url):
    with open_database(postgresql_url) as database:
        yield database


def add_site(database, name="a"):
    with database.writing() as session:
        number = session.scalar(select(func.count(Site.id)))
        session.add(Site(url=f"https://{name}.example/{number}"))


def count_sites(database):
    with database.reading() as session:
        return session.scalar(select(func.count(Site.id)))


def test_the_migrations_build_what_the_models_describe(database):
    for module in pkgutil.walk_packages(storage.__path__, "storage."):  # some have tables of their own
        if ".migrations." not in module.name:
            import_module(module.name)
    with database.reading() as session:
        context = MigrationContext.configure(session.connection(), opts={"version_table": VERSION_TABLE})
        differences = compare_metadata(context, Base.metadata)
    # Alembic does not know a hashed exclusion for a unique constraint, nor that an index is SQLite's alone.
    assert {(change, what.name) for change, what in differences} == {
        ("add_constraint", "uq_sites_url"),
        ("add_constraint", "uq_pages_url"),
        ("add_index", "ix_sightings_venue_key"),
    }


def test_an_address_is_still_unique(database):
    with pytest.raises(StorageError, match="uq_sites_url"), database.writing() as session:
        session.add_all([Site(url="https://a.example/"), Site(url="https://a.example/")])


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageError, match=r"pip install .moyooshi\[postgres\]"):
        open_database(f"postgresql:///events?host={tmp_path}")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql+psycopg2", "PostgreSQL"])
def test_any_spelling_of_the_scheme_opens(database, postgresql_url, scheme):
    add_site(database)
    with open_database(postgresql_url.replace("postgresql", scheme)) as same:
        assert count_sites(same) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}x"), "password authentication failed"),
        (lambda url: url.replace(f":{PASSWORD}", "") + f"x?password={PASSWORD}", "does not exist"),
        (lambda url: f"{url}?colour=red", "colour"),
    ],
)
def test_a_refusal_is_one_line_without_the_password(postgresql_url, spoil, cause):
    with pytest.raises(StorageError, match=cause) as refusal:
        open_database(spoil(postgresql_url))
    assert PASSWORD not in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("command", ["import", "status"])
@pytest.mark.parametrize("url", ["postgresql://me:secret@/events", "postgresql:///events?password=secret"])
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(command, url):
    refusal = CliRunner().invoke(main, [command, url]).output
    assert "/events" in refusal
    assert "secret" not in refusal


def test_what_is_not_ours_is_refused_untouched(postgresql_url):
    with pytest.raises(StorageError, match="is empty"):
        open_database(postgresql_url, create=False)
    run_sql(postgresql_url, "CREATE TABLE events (id int)")
    with pytest.raises(StorageError, match="another program"):
        open_database(postgresql_url)
    assert run_sql(postgresql_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("events",)]


def test_a_database_that_cannot_hold_every_letter_is_refused(cluster):
    with pytest.raises(StorageError, match="encoded in EUC_JP"):
        open_database(cluster.new_database("ENCODING EUC_JP TEMPLATE template0"))


def test_a_writer_that_never_lets_go_is_named(database, postgresql_url, monkeypatch):
    monkeypatch.setattr(postgresql, "LOCK_SECONDS", 0.05)
    with database.writing(), open_database(postgresql_url) as other, pytest.raises(StorageError, match="locked"):
        add_site(other)


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_write_outlasts_a_restart_in_its_middle(database, cluster, mode):
    restart = Timer(0.5, cluster.start)

    def change(database):
        with database.writing() as session:
            session.add(Site(url="https://a.example/"))
            session.flush()
            if restart.ident is None:
                cluster.stop(mode)
                restart.start()

    database.retrying(change)
    restart.join()
    assert count_sites(database) == 1


def test_a_commit_whose_answer_is_lost_is_not_repeated(database, monkeypatch):
    def commit_and_hang_up(connection):
        monkeypatch.undo()
        connection.commit()
        connection.execute(HANG_UP)

    monkeypatch.setattr(database._engine.dialect, "do_commit", commit_and_hang_up)
    database.retrying(add_site)
    assert count_sites(database) == 1


def test_a_read_outlasts_a_dropped_connection(database):
    def hang_up(connection, cursor, statement, parameters, *_):
        return HANG_UP if next(is_first, False) else statement, parameters

    is_first = iter([True])
    event.listen(database._engine, "before_cursor_execute", hang_up, retval=True)
    assert count_sites(database) == 0
    assert not list(is_first)


def test_a_write_that_always_loses_its_connection_is_given_up(database):
    def change(database):
        with database.writing() as session:
            session.execute(text(HANG_UP))

    with pytest.raises(ConnectionLostError):
        database.retrying(change)


def test_a_server_that_stays_away_is_given_up(database, cluster, monkeypatch):
    monkeypatch.setattr(postgresql, "RECONNECT_SECONDS", 0.1)
    cluster.stop()
    try:
        with pytest.raises(StorageError, match="connection failed"):
            database.retrying(add_site)
    finally:
        cluster.start()
    assert count_sites(database) == 0
