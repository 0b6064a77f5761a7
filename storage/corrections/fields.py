"""The fields that a person may correct: the columns behind each, and how it is worded."""

from collections.abc import Mapping
from datetime import date, time
from typing import Any

from storage.japanese import STATUS_WORDS, word_days, word_times
from storage.models import Particulars

# Some of an event's columns, by name.
Values = dict[str, Any]

_TEXTS = ("venue", "address", "municipality", "fee", "booking", "contact", "notes", "url", "status", "kind", "check")
COLUMNS = {
    "name": ("name",),
    "days": ("first_day", "last_day", "open_start", "open_end", "when", "in_page_words"),
    "time": ("start_time", "end_time"),
    **{field: (field,) for field in _TEXTS},
}
_PARSERS = {
    **dict.fromkeys(("first_day", "last_day"), date.fromisoformat),
    **dict.fromkeys(COLUMNS["time"], time.fromisoformat),
}


def wording(field: str, values: Mapping[str, Any]) -> str:
    """As the sheet shows it. Two values that are worded alike are the same to an editor."""
    match field:
        case "days" if values["in_page_words"]:
            return f"「{values['when']}」"
        case "days":
            first = None if values["open_start"] else values["first_day"]
            return word_days(first, None if values["open_end"] else values["last_day"])
        case "time":
            return word_times(values["start_time"], values["end_time"])
        case "status":
            return STATUS_WORDS[values["status"]]
    return values[field] or ""


def wording_of(row: Particulars, field: str) -> str:
    return wording(field, {column: getattr(row, column) for column in COLUMNS[field]})


def to_json(values: Values) -> dict[str, Any]:
    return {column: value.isoformat() if value and column in _PARSERS else value for column, value in values.items()}


def from_json(stored: Mapping[str, Any]) -> Values:
    return {
        column: _PARSERS[column](value) if value and column in _PARSERS else value for column, value in stored.items()
    }
