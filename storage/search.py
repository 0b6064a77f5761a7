"""Narrows a search to the events that may match, in the order of their first days.

On SQLite, the triggers of migrations 0003 and 0008 file each event under every pair of adjacent letters in its
`search_text`, under its area, and under the length of its run. One letter is found as the start of a pair. An entry's
number is its first day followed by its id, so a window of days is a range of the index, and a page costs about as much
as its own events however common or rare the word. The index only narrows: every condition is still tested on the row.
PostgreSQL has no such table, and tests the rows of the window.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any

from sqlalchemy import Integer, Select, column, table

from storage.models import Event

INDEX_TABLE = "event_terms"

# The triggers spell these too. Letters for private use keep them apart from words.
SHORT_RUN = '"\ue000short"'
UNPLACED = '"\ue000unplaced"'
_RUN = "\ue000"
_PREFECTURE = "\ue001"
_MUNICIPALITY = "\ue002"
_ID_BITS = 40

# More pairs than this hardly narrow a search further, and each has a cost.
_MOST_PAIRS = 12

_index = table(INDEX_TABLE, column("rowid", Integer), column(INDEX_TABLE))


def word_terms(key: str) -> list[str]:
    """The terms of every text that holds this search key."""
    if len(key) == 1:
        return [_quoted(key) + "*"] if key.isprintable() else []
    pairs = dict.fromkeys(key[start : start + 2] for start in range(len(key) - 1))
    return [_quoted(pair) for pair in pairs if pair.isprintable()][:_MOST_PAIRS]


def prefecture_terms(name: str) -> list[str]:
    return [_quoted(_PREFECTURE + name)] if name.isalnum() else []


def municipality_terms(name: str) -> list[str]:
    """Those of every municipality whose name begins so."""
    return [_quoted(_MUNICIPALITY + name) + "*"] if name.isalnum() else []


def long_run_term(day: date) -> str:
    """That of every long run that is under way on this day. A run of up to a year is filed by its last month."""
    this_month = day.year * 12 + day.month - 1
    ends = (f"{month // 12:04}-{month % 12 + 1:02}" for month in range(this_month, this_month + 13))
    return f"({' OR '.join(_quoted(_RUN + end) for end in (*ends, 'years'))})"


def narrowed(
    statement: Select[*tuple[Any, ...]], terms: Iterable[str], earliest: date, latest: date
) -> Select[*tuple[Any, ...]]:
    """The statement's events that have every term and begin from `earliest` to `latest`, ordered by first day."""
    entry = _index.c.rowid
    return (
        statement.join_from(_index, Event, Event.id == entry.bitwise_and((1 << _ID_BITS) - 1))
        .where(_index.c[INDEX_TABLE].match(" AND ".join(terms)))
        .where(entry >= earliest.toordinal() << _ID_BITS, entry < (latest.toordinal() + 1) << _ID_BITS)
        .order_by(entry)
    )


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
