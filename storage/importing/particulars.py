"""What a row says besides its days."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from extraction.dates import Schedule
from extraction.records import Record, Status
from extraction.wording import letters
from seeds.errors import SeedError
from seeds.prefectures import PREFECTURES, prefecture_named
from storage.calling_off import as_noted
from storage.feeds.wording import as_link, plain
from storage.sightings import ImportedRow

STATUS_BY_WORD = {
    **dict.fromkeys(("中止", "開催中止", "cancelled", "canceled"), Status.CANCELLED),
    **dict.fromkeys(("延期", "開催延期", "順延", "postponed"), Status.POSTPONED),
}
_GOING_AHEAD = ("開催", "scheduled")
# Yen have no fractions, so 1.200 is twelve hundred.
_THOUSANDS_MARK = re.compile(r"[,. ](?=[0-9]{3}(?:[,. ]|$))")
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]+)?(?:[eE]\+?0?[0-9])?")
_BADGE = re.compile(r"[【\[［(（<＜《〈]\s*(?:開催)?(中止|延期)\s*[】\]］)）>＞》〉]")


def imported_row(fields: Mapping[str, str], schedule: Schedule, when: str | None, as_of: date) -> ImportedRow:
    schedule, status = _as_called_off(fields, schedule, as_of)
    record = Record(
        name=_line(fields["name"]),
        schedule=schedule,
        when=_line(when),
        venue=_line(fields.get("venue")),
        address=_line(fields.get("address")),
        notes=_line(fields.get("notes"), fields.get("remarks"), _footnote(fields, schedule)),
        fee=_line(_base_fee(fields), fields.get("fee")),
        booking=_line(
            fields.get("booking"),
            _captioned("申込期間", fields.get("booking_period")),
            _captioned("締切", fields.get("deadline")),
            fields.get("booking_url"),
        ),
        contact=_line(fields.get("contact"), fields.get("telephone"), _captioned("内線", fields.get("extension"))),
        url=next(filter(as_link, fields.get("url", "").split()), None),
        status=status,
    )
    return ImportedRow(record, *_area(fields))


def _as_called_off(fields: Mapping[str, str], schedule: Schedule, as_of: date) -> tuple[Schedule, Status]:
    """A plain word of status settles it. Otherwise 荒天により中止 counts wherever it stands."""
    status = _status(fields)
    if status != Status.SCHEDULED or letters(fields.get("status", "")) in _GOING_AHEAD:
        return schedule, status
    texts = (fields.get(field, "") for field in ("name", "status", "remarks", "footnote", "notes"))
    return as_noted(fields["name"], schedule, texts, as_of)


def _status(fields: Mapping[str, str]) -> Status:
    badges = _BADGE.findall(fields["name"])
    words = [*(letters(fields.get(field, "")) for field in ("status", "remarks", "footnote")), *badges]
    return next((STATUS_BY_WORD[word] for word in words if word in STATUS_BY_WORD), Status.SCHEDULED)


def _area(fields: Mapping[str, str]) -> tuple[str | None, str | None]:
    prefecture, municipality = None, "".join(fields.get("municipality", "").split()) or None
    with suppress(SeedError):
        prefecture = prefecture_named(fields.get("prefecture", ""))
    publisher = "".join(fields.get("publisher", "").split())
    if not prefecture and (prefecture := next(filter(publisher.startswith, PREFECTURES), None)):
        municipality = municipality or publisher.removeprefix(prefecture) or None
    return prefecture, _line(municipality)


def _base_fee(fields: Mapping[str, str]) -> str | None:
    """The standard gives a bare number of yen."""
    fee = fields.get("base_fee", "")
    number = _THOUSANDS_MARK.sub("", unicodedata.normalize("NFKC", fee))
    if _NUMBER.fullmatch(number) and (yen := float(number)).is_integer():
        fee = f"{yen:,.0f}円" if yen else "無料"
    return None if fee == fields.get("fee") else fee


def _footnote(fields: Mapping[str, str], schedule: Schedule) -> str | None:
    """Our own standard list keeps its doubts there."""
    footnote = fields.get("footnote")
    return None if footnote == "／".join(schedule.doubts) else footnote


def _captioned(caption: str, text: str | None) -> str | None:
    return text and f"{caption} {text}"


def _line(*texts: str | None) -> str | None:
    return plain(" ".join(dict.fromkeys(filter(None, texts)))) or None
