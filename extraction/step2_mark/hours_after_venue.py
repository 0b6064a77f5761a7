"""In 「場所：大ホール 開場13:30 開演14:00」 the hours have no caption of their own, and are no part of the venue."""

from extraction.dates import Kind
from extraction.step1_parse.lines import Field, Line, Part

_WORDS_BEFORE_HOURS = ("開場", "開演", "開始", "受付", "集合", "open", "start")


def part_hours_from_venue(line: Line) -> None:
    parts = line.parts or [Part(0, len(line.text), line.field, line.caption)]
    venue = parts[-1]
    first = next((mention for mention in line.mentions if mention.start >= venue.start), None)
    if venue.field is not Field.VENUE or first is None or first.kind is not Kind.TIME:
        return
    space = line.text.rfind(" ", venue.start, first.start)
    if space > 0 and line.text[venue.start : space].lower().endswith(_WORDS_BEFORE_HOURS):
        space = line.text.rfind(" ", venue.start, space)
    if space > 0 and line.text[space + 1] not in "(（※":
        line.parts = [*parts, Part(space + 1, venue.end, Field.TIME)]
        venue.end = space
