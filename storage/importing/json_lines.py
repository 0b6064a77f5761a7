"""JSONL as `query` and `extract` write it, or with no more than a name and a day."""

import json
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Any

from storage.importing.columns import Cells, columns_of, fields_in
from storage.importing.lists import read_cells
from storage.importing.results import Position, Reading, check_row_count

_header_of = lru_cache(maxsize=64)(columns_of)


def read_json_lines(text: str, as_of: date) -> Reading:
    rows: list[Cells] = []
    for position, value in _values(text):
        if isinstance(value, dict):
            rows.append(Cells(position, _fields(value)))
        else:
            rows.append(Cells(position, {}, "it is not a JSON object"))
        check_row_count(len(rows))
    reading = Reading()
    read_cells(rows, as_of, reading)
    return reading


def _values(text: str) -> Iterator[tuple[Position, object]]:
    """The value of each line, or of each item if the whole text is one array or object."""
    if isinstance(whole := _parse(text), list | dict):
        items = whole if isinstance(whole, list) else [whole]
        return ((Position(number, "item"), item) for number, item in enumerate(items, 1))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((Position(number, "line"), _parse(line)) for number, line in enumerate(lines, 1) if line.strip())


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fields(row: dict[str, Any]) -> dict[str, str]:
    cells = [str(value).strip() if isinstance(value, str | int | float) else "" for value in row.values()]
    fields = fields_in(cells, _header_of(tuple(row)))
    spans = row.get("spans")
    # A record's first and last day do not tell the days between, nor a rule's.
    if row.get("rrule") and "when" in fields:
        return {field: text for field, text in fields.items() if field not in ("start", "end")}
    if isinstance(spans, list) and len(spans) > 1 and all(isinstance(span, list) for span in spans):
        fields.pop("end", None)
        fields["start"] = "、".join("～".join(dict.fromkeys(str(day or "") for day in span)) for span in spans)
    return fields
