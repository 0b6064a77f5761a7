"""In 「場所：大ホール 開場13:30 開演14:00」 the hours have no caption of their own, and are no part of the venue."""

import re

from extraction.dates import Kind
from extraction.step1_parse.lines import Field, Line, Part

# A space, and perhaps a word that introduces the hours. 開館時間 and 駐車場は introduce other hours.
_LEAD_IN = re.compile(
    r"(?<!時間|開館|開園)(?<![はの:：]) (?:(?:開場|開演|開始|受付|集合|open|start) ?|[①-⑳])?$", re.IGNORECASE
)
_LONGEST_LEAD_IN = 8


def part_hours_from_venue(line: Line) -> None:
    parts = line.parts or [Part(0, len(line.text), line.field, line.caption)]
    venue = parts[-1]
    first = next((mention for mention in line.mentions if mention.start >= venue.start), None)
    if (
        venue.field is not Field.VENUE
        or not first
        or first.kind is not Kind.TIME
        or line.text.startswith("の", first.end)
    ):
        return
    if lead_in := _LEAD_IN.search(line.text, max(venue.start, first.start - _LONGEST_LEAD_IN), first.start):
        line.parts = [*parts, Part(lead_in.start() + 1, venue.end, Field.TIME)]
        venue.end = lead_in.start()
