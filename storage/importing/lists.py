"""Lists with a row for each event: the standard one, a city's own, or ours."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from extraction.dates import Context, read_dates, scan
from storage.feeds.wording import PUBLIC_ID, plain
from storage.importing.columns import Cells, cells_under_header
from storage.importing.day_column import DayColumn, context_of
from storage.importing.particulars import imported_row
from storage.importing.results import Entry, Position, Reading, RowError, UnreadableFileError
from storage.importing.schedules import schedule_of
from storage.importing.tables import Table

_PARTS_OF_DAY = {"year": "年", "month": "月", "day_of_month": "日"}


def read_tables(tables: Sequence[Table], as_of: date) -> Reading:
    reading = Reading()
    found = [(table, cells_under_header(table)) for table in tables]
    if not any(rows for _, rows in found):
        raise UnreadableFileError("no row heads both a column of names and one of days, such as イベント名 and 開催日")
    for table, rows in found:
        if rows:
            read_cells(list(rows), as_of, reading)
        elif table.rows:
            position = Position(table.rows[0].number, sheet=table.sheet)
            reading.refuse(position, "this sheet has no header of names and days, so none of it was read")
    return reading


def read_cells(rows: Sequence[Cells], as_of: date, reading: Reading) -> None:
    rows = [row._replace(fields=_with_start(row.fields)) for row in rows]
    column = DayColumn((row.fields[field] for row in rows for field in ("start", "end") if field in row.fields), as_of)
    titled = cache(context_of)
    section: tuple[str, ...] = ()
    for row in rows:
        if _heads_a_month(row):
            section = tuple(row.fields.values())
            continue
        try:
            reading.keep(_entry(row, column, titled(row.headings + section)))
        except RowError as error:
            reading.refuse(row.position, error)


def public_id_in(fields: Mapping[str, str]) -> str | None:
    text = fields.get("id", "").lower()
    return text if PUBLIC_ID.fullmatch(text) else None


def _heads_a_month(row: Cells) -> bool:
    """It holds nothing but 5月 or 2027年5月."""
    texts = list(row.fields.values())
    return len(texts) == 1 and re.fullmatch(r"\W*(?:\D{0,2}\d+年度?\s*)?\d\d?月\W*", texts[0]) is not None


def _entry(row: Cells, column: DayColumn, context: Context) -> Entry:
    fields = row.fields
    if row.fault:
        raise RowError(row.fault)
    if not plain(fields.get("name", "")):
        raise RowError("it has no name")
    if "\ufffd" in fields["name"]:
        raise RowError("its name is garbled; save the file again as CSV UTF-8")
    when = fields.get("when") or _wording(fields)
    # Our sheet quotes a page's words, which were current on the day on which it was last seen.
    if fields.get("start", "").startswith("「"):
        seen = read_dates(fields.get("last_seen", ""), column.as_of).spans
        column = DayColumn([], seen[0][0]) if seen and seen[0][0] else column
    schedule = schedule_of(fields, column, context)
    return Entry(row.position, imported_row(fields, schedule, when, column.as_of), public_id_in(fields))


def _with_start(fields: dict[str, str]) -> dict[str, str]:
    """With its day under `start`, wherever the table keeps it."""
    start = fields.get("start", "")
    if "day_of_month" in fields or ("month" in fields and re.match(r"\d\d?(?:日|$)", start)):
        parts = {"day_of_month": start, **fields}
        if not start or start is parts["day_of_month"]:
            start = "".join(_with_unit(parts.get(part, ""), unit) for part, unit in _PARTS_OF_DAY.items())
    elif start and "year" in fields and not any(mention.year for mention in scan(start).mentions):
        start = f"{_with_unit(fields['year'], '年')} {start}"
    if not start and "end" not in fields:
        # A season with no year, in the remarks of a list of unknown age, could be any year's.
        remarks = fields.get("remarks", "")
        is_dated = public_id_in(fields) or any(mention.year for mention in scan(remarks).mentions)
        start = fields.get("when") or (remarks if is_dated else "")
    return {**fields, "start": start} if start else fields


def _with_unit(text: str, unit: str) -> str:
    return re.sub(r"^\D{0,2}\d+(?=$|[(（])", rf"\g<0>{unit}", text)


def _wording(fields: Mapping[str, str]) -> str:
    days, hours = (
        "～".join(dict.fromkeys(filter(None, map(fields.get, pair))))
        for pair in (("start", "end"), ("start_time", "end_time"))
    )
    return days[1:-1] if days.startswith("「") and days.endswith("」") else f"{days} {hours}"
