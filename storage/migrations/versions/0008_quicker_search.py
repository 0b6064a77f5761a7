"""On SQLite: an index of venues, and a quicker way to the terms that revision 0003 gives a new event."""

from alembic import op

revision = "0008"
down_revision = "0007"

# `substr` walks to its place from the start, so a longer text is still cut 64 letters at a time.
_SHORT_TEXT = 400

_TRIGGER = f"""
    CREATE TRIGGER event_terms_insert AFTER INSERT ON events BEGIN INSERT INTO event_terms (rowid, terms) VALUES (
        (CAST(julianday(new.first_day) - 1721424.5 AS INTEGER) << 40) + new.id,
        CASE WHEN length(new.search_text) < {_SHORT_TEXT} THEN (
            SELECT group_concat(substr(new.search_text, place, 2), ' ')
            FROM event_terms_places WHERE place <= length(new.search_text) + 1
        ) ELSE (
            WITH RECURSIVE rests(done, rest) AS (
                SELECT 0, substr(new.search_text, 1, 65)
                UNION ALL
                SELECT done + 1, iif((done + 1) % 64, substr(rest, 2), substr(new.search_text, done + 2, 65))
                FROM rests WHERE rest != ''
            )
            SELECT group_concat(substr(rest, 1, 2), ' ') FROM rests
        ) END
        || CASE WHEN new.day_count > 366 THEN char(32, 0xE000) || 'years'
                WHEN new.day_count > 7 THEN char(32, 0xE000) || substr(new.last_day, 1, 7)
                WHEN new.day_count > 1 THEN char(32, 0xE000) || 'short' ELSE '' END
        || coalesce(char(32, 0xE001) || new.prefecture, '')
        || coalesce(char(32, 0xE002) || new.municipality, char(32, 0xE000) || 'unplaced')
    ); END
"""


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    op.create_index("ix_sightings_venue_key", "sightings", ["venue_key"])
    places = ", ".join(f"({place})" for place in range(1, _SHORT_TEXT + 1))
    for statement in (
        "CREATE TABLE event_terms_places (place INTEGER PRIMARY KEY)",
        f"INSERT INTO event_terms_places VALUES {places}",
        "DROP TRIGGER event_terms_insert",
        _TRIGGER,
    ):
        op.get_bind().exec_driver_sql(statement)
