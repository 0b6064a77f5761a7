"""SQLite's index of words and areas; see storage.search.

Triggers keep it, so no writer need know of it. SQLite drops a table's triggers with the table: a revision that
rebuilds `events` must create them again.
"""

import string

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    punctuation = string.punctuation.replace("'", "''").replace('"', '""')
    add = f"INSERT INTO event_terms (rowid, terms) VALUES ({_entry('new')});"
    remove = f"INSERT INTO event_terms (event_terms, rowid, terms) VALUES ('delete', {_entry('old')});"
    filed = ("search_text", "first_day", "last_day", "day_count", "prefecture", "municipality")
    differs = " OR ".join(f"old.{name} IS NOT new.{name}" for name in filed)
    for statement in (
        f"""CREATE VIRTUAL TABLE event_terms USING fts5(
            terms, content='', detail=none, columnsize=0, prefix=1, tokenize="ascii tokenchars '{punctuation}'")""",
        f"INSERT INTO event_terms (rowid, terms) SELECT {_entry('events')} FROM events",
        f"CREATE TRIGGER event_terms_insert AFTER INSERT ON events BEGIN {add} END",
        f"CREATE TRIGGER event_terms_delete AFTER DELETE ON events BEGIN {remove} END",
        f"CREATE TRIGGER event_terms_update AFTER UPDATE ON events WHEN {differs} BEGIN {remove} {add} END",
    ):
        op.get_bind().exec_driver_sql(statement)


def _entry(row: str) -> str:
    """An event's number in the index, and its terms.

    The number begins with the first day as Python counts days. The text is cut 64 letters at a time, because
    `substr` walks to its place from the start.
    """
    return f"""
        (CAST(julianday({row}.first_day) - 1721424.5 AS INTEGER) << 40) + {row}.id,
        (
            WITH RECURSIVE rests(done, rest) AS (
                SELECT 0, substr({row}.search_text, 1, 65)
                UNION ALL
                SELECT done + 1, iif((done + 1) % 64, substr(rest, 2), substr({row}.search_text, done + 2, 65))
                FROM rests WHERE rest != ''
            )
            SELECT group_concat(substr(rest, 1, 2), ' ') FROM rests
        )
        || CASE WHEN {row}.day_count > 366 THEN char(32, 0xE000) || 'years'
                WHEN {row}.day_count > 7 THEN char(32, 0xE000) || substr({row}.last_day, 1, 7)
                WHEN {row}.day_count > 1 THEN char(32, 0xE000) || 'short' ELSE '' END
        || coalesce(char(32, 0xE001) || {row}.prefecture, '')
        || coalesce(char(32, 0xE002) || {row}.municipality, char(32, 0xE000) || 'unplaced')
    """
