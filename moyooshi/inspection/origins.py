"""Where each field of a record came from, in words and as stretches of the page's lines."""

from dataclasses import dataclass
from typing import NamedTuple

from extraction.dates import Kind, Role
from extraction.records import Record, Status
from extraction.step1_parse.lines import Dating, Field, Line, Part, Piece
from extraction.step1_parse.outline import Outline
from extraction.step5_label.cues import WEIGHTS, cues_of
from extraction.step6_complete.drafts import Draft
from extraction.step6_complete.venues import Venue
from moyooshi.inspection.omitted_parts import Givers
from moyooshi.inspection.phrasing import quoted
from storage.japanese import word_times

FIELDS = (
    "name",
    "date",
    "month",
    "year",
    "time",
    "venue",
    "address",
    "fee",
    "booking",
    "contact",
    "notes",
    "url",
    "status",
)
MARKUP = "schema.org markup"
_CAPTIONED = {"address": Field.ADDRESS, "fee": Field.FEE, "booking": Field.BOOKING, "contact": Field.CONTACT}
_UNCAPTIONED = {
    "address": "the venue's text",
    "fee": "a line with a price",
    "notes": "the block's other lines",
    "url": "a link in the block",
    "status": "the block's wording, or struck-out text",
}
_AS_NAME, _AS_VENUE = 0, 1
# Notes are cut short, so a line is known in them by its opening.
_OPENING_LENGTH = 20


class Stretch(NamedTuple):
    line: Line
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Origin:
    field: str
    source: str
    words: str
    stretches: tuple[Stretch, ...] = ()


def origins_of(record: Record, draft: Draft | None, givers: Givers, outline: Outline) -> list[Origin]:
    """In the order of FIELDS. What the record has and its draft lacks came from markup."""
    drafted = _values(draft.record) if draft else {}
    origins = []
    for field, words in _values(record).items():
        if draft and field in drafted:
            source, stretches = _traced(field, words, draft, outline)
            origins.append(Origin(field, source, words, tuple(stretches)))
        else:
            origins.append(Origin(field, MARKUP, words))
    for field, giver in givers.of(draft).items() if draft else ():
        origins.append(Origin(field, giver.source, giver.words, (_whole(giver.heading),) if giver.heading else ()))
    return sorted(origins, key=lambda origin: FIELDS.index(origin.field))


def _values(record: Record) -> dict[str, str]:
    values = {field: getattr(record, field) for field in ("name", "venue", *_CAPTIONED, "notes", "url")}
    values["date"] = record.when or str(record.start_date or record.rrule)
    values["time"] = word_times(record.start_time, record.end_time)
    values["status"] = None if record.status is Status.SCHEDULED else record.status.value
    return {field: words for field, words in values.items() if words}


def _traced(field: str, words: str, draft: Draft, outline: Outline) -> tuple[str, list[Stretch]]:
    if field == "name":
        return _name(draft, outline)
    if field == "date":
        return _date(draft)
    if field == "time":
        return _time(draft)
    if field == "venue" and draft.venue:
        return _venue(draft.venue, draft, outline)
    return _particular(field, words, draft)


def _name(draft: Draft, outline: Outline) -> tuple[str, list[Stretch]]:
    best = max(draft.title, key=lambda piece: piece.as_name)
    stretches = [stretch for piece in draft.title for stretch in _found(piece.line, piece.text)]
    if not stretches and best.text == outline.own_title:
        return "the page's title", []
    if best.field in (Field.NAME, Field.CONTENT) and stretches:
        return _caption(best.line, stretches[0].start) or _cues(best, _AS_NAME), stretches
    return _cues(best, _AS_NAME), stretches


def _date(draft: Draft) -> tuple[str, list[Stretch]]:
    anchor, until = draft.timing.lines[0], draft.block.until
    stretches = []
    for line in [*draft.timing.lines, *([until] if until else [])]:
        days = [m for m in line.mentions if m.role is Role.EVENT and m.kind not in (Kind.TIME, Kind.YEAR)]
        if days:
            stretches += [Stretch(line, day.start, day.end) for day in days]
        elif line.is_all_date and not line.mentions:
            stretches.append(_whole(line))
    if draft.timing.posted and anchor in (piece.line for piece in draft.title):
        source = "its headline, not the day of posting"
    elif anchor.dating is Dating.CAPTIONED and (caption := _caption(anchor, stretches[0].start if stretches else 0)):
        source = caption
    elif anchor.month_shift is not None:
        source = "a day of a calendar"
    elif anchor.date_text != anchor.text:
        source = "several lines, or an attribute"
    elif anchor.dating is Dating.IN_PASSING:
        source = "a mention in passing"
    else:
        source = "a date shared with its neighbours" if anchor in draft.block.shared else "a date in the block"
    return source, stretches


def _time(draft: Draft) -> tuple[str, list[Stretch]]:
    lines = draft.timing.lines
    times = [(line, mention) for line in lines for mention in line.mentions if mention.kind is Kind.TIME]
    times = [(line, mention) for line, mention in times if mention.role is Role.EVENT] or times
    stretches = [Stretch(line, mention.start, mention.end) for line, mention in times]
    if not stretches or stretches[0].line is lines[0]:
        return "beside the date", stretches
    return _caption(stretches[0].line, stretches[0].start) or "another line of the block", stretches


def _venue(venue: Venue, draft: Draft, outline: Outline) -> tuple[str, list[Stretch]]:
    piece = venue.piece
    if venue.heading:
        return venue.origin, [_whole(venue.heading)]
    if piece is None:
        lines = [] if venue.name in outline.site_names else draft.block.lines
        return venue.origin, next(filter(None, (_found(line, venue.name) for line in lines)), [])
    stretches = _found(piece.line, piece.text)
    caption = _caption(piece.line, stretches[0].start) if stretches and piece.field is Field.VENUE else None
    return caption or _cues(piece, _AS_VENUE), stretches


def _particular(field: str, words: str, draft: Draft) -> tuple[str, list[Stretch]]:
    lines = [line for line in (*draft.block.lines, *draft.block.shared) if not line.is_caption and not line.is_picture]
    if field in _CAPTIONED:
        parts = [(line, part) for line in lines for part in _parts(line) if part.field is _CAPTIONED[field]]
        if parts:
            stretches = [Stretch(line, part.start, part.end) for line, part in parts]
            return _caption(stretches[0].line, stretches[0].start) or "its caption", stretches
        stretches = next(filter(None, (_found(line, words) for line in lines)), [])
    elif field == "notes":
        used = {*draft.timing.lines, *(piece.line for piece in draft.title)}
        stretches = [
            _whole(x) for x in lines if x not in used and not x.is_all_date and x.text[:_OPENING_LENGTH] in words
        ]
    else:
        stretches = []
    return _UNCAPTIONED.get(field, "its wording"), stretches


def _cues(piece: Piece, role: int) -> str:
    """The cues that spoke for the piece, strongest first."""
    weights = {cue: WEIGHTS[cue][role] for cue in cues_of(piece) if cue != "words"}
    cues = sorted((cue for cue in weights if weights[cue] > 0), key=lambda cue: -weights[cue])
    return f"cues: {', '.join(cues)}" if cues else "no cue, but the block's likeliest text"


def _caption(line: Line, position: int) -> str | None:
    inline = (part.caption for part in reversed(line.parts or ()) if part.start <= position)
    caption = (next(inline, "") or line.caption).strip(" :：")
    return f"the caption {quoted(caption)}" if caption and line.field_at(position) else None


def _parts(line: Line) -> list[Part]:
    return line.parts or [Part(0, len(line.text), line.field, line.caption)]


def _found(line: Line, words: str) -> list[Stretch]:
    start = line.text.find(words)
    return [Stretch(line, start, start + len(words))] if start >= 0 else []


def _whole(line: Line) -> Stretch:
    return Stretch(line, 0, len(line.text))
