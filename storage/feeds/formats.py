"""The formats in which events are handed out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from storage.feeds import atom, calendar, opendata, rows, sheet
from storage.models import Event

DEFAULT_TITLE = "催し"


@dataclass(frozen=True, slots=True)
class Format:
    suffix: str
    content_type: str
    pieces: Callable[[Iterable[Event], str, str | None], Iterator[str]]
    is_ours: Callable[[bytes], bool]  # whether a file that begins so is one that we wrote
    can_hold: Callable[[Event], bool] = lambda _: True

    def write(self, events: Iterable[Event], *, title: str = DEFAULT_TITLE, link: str | None = None) -> Iterator[bytes]:
        """The feed, an event at a time. `link` is the address at which it is published."""
        for piece in self.pieces(filter(self.can_hold, events), title, link):
            yield piece.encode(errors="replace")


def _untitled(
    lines: Callable[[Iterable[Event]], Iterator[str]],
) -> Callable[[Iterable[Event], str, str | None], Iterator[str]]:
    return lambda events, _title, _link: lines(events)


FORMATS = {
    "csv": Format(".csv", "text/csv; charset=utf-8", _untitled(sheet.sheet_lines), sheet.is_sheet),
    "opendata": Format(".csv", "text/csv; charset=utf-8", _untitled(opendata.list_lines), opendata.is_our_list),
    "ics": Format(
        ".ics", "text/calendar; charset=utf-8", calendar.calendar_pieces, calendar.is_our_calendar, calendar.has_day
    ),
    "atom": Format(".atom", "application/atom+xml; charset=utf-8", atom.atom_pieces, atom.is_our_atom),
    "jsonl": Format(".jsonl", "application/jsonl; charset=utf-8", _untitled(rows.json_lines), rows.is_our_jsonl),
}
