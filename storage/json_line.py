"""A line of JSONL. It imports no database code, so that `extract` starts quickly."""

import json
import re
from datetime import date, datetime, time

# What XML or iCalendar forbids, a terminal obeys, or reverses the direction of text.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def json_line(row: object) -> str:
    """Days become ISO dates, and times HH:MM. Whatever a terminal would obey is escaped."""
    line = json.dumps(row, ensure_ascii=False, default=_json_value)
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _json_value(value: date | time) -> str:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return f"{value:%H:%M}" if isinstance(value, time) else value.isoformat()
