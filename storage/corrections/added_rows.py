"""Rows that an editor adds to a sheet.

Each is stored as a page of its own and known by its content, not by its file. So next week's sheet does not withdraw
it, and a copy under another name does not double it.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from seeds.lists import Seed
from storage import clock
from storage.changes import Changes
from storage.corrections.editing import note_correction
from storage.corrections.sheet_edits import SheetReport
from storage.corrections.tables import Action, Correction
from storage.database import Database
from storage.importing.results import Entry
from storage.keys import digest, name_key, venue_key
from storage.merging import merge
from storage.models import Event, Page, Sighting, assign, event_sightings
from storage.pages import PageCopy, store_page
from storage.reconciling import add_sightings, drop
from storage.sightings import TEXT_FIELDS, ImportedRow, sightings_in

_EDITOR = Seed("sheet:", "編集者")


class _Traits(NamedTuple):
    content: str  # a digest of all that the row says
    name: str
    slot: str  # a digest of its days and hours
    venue: str
    sheet: str | None


def add_rows(
    database: Database, entries: Sequence[Entry], sheet: str | None, as_of: date, report: SheetReport
) -> Changes:
    """`sheet` stands for one export in one file, so that a row that was mended there is known again."""
    with database.reading() as session:
        added = session.scalars(select(Correction).filter_by(action=Action.ADD).order_by(Correction.id)).all()
    known = {each.value["content"]: each for each in added}
    fresh = {_traits(entry.row, sheet): entry for entry in entries}
    present = {known[traits.content].subject for traits in fresh if traits.content in known}
    absent = {each.subject: _Traits(**each.value) for each in added if not (each.undone_at or each.subject in present)}
    changes = Changes()
    for traits, entry in fresh.items():
        if traits.content in known:
            report.overruled += known[traits.content].undone_at is not None
            continue
        if url := next((url for url, old in absent.items() if _is_mended(old, traits)), None):
            del absent[url]
            with database.writing() as session:
                changes.add(_mend(session, url, entry.row))
        else:
            url = _EDITOR.url + traits.content
            copy = PageCopy(url=url, body=b"", as_of=as_of, extractor_version="import", is_import=True)
            changes.add(store_page(database, _EDITOR, copy, [entry.row]))
        with database.writing() as session:
            of_row = select(Event).join(event_sightings).join(Sighting).join(Page).where(Page.url == url)
            event = session.scalars(of_row.order_by(Event.first_day)).first()
            columns = {"subject": url, "text": entry.row.record.when or "", "value": traits._asdict()}
            report.tell(entry.position, [note_correction(session, Action.ADD, event, **columns)])
    return changes


def _mend(session: Session, url: str, row: ImportedRow) -> Changes:
    """What the row said before was a slip, not news that was withdrawn, so its sightings are written over."""
    page = session.scalars(select(Page).filter_by(url=url)).one()
    stored = list(session.scalars(select(Sighting).filter_by(page_id=page.id).order_by(Sighting.first_day)))
    fresh = sorted(sightings_in([row], page, clock.today()), key=lambda fields: fields["first_day"])
    for sighting, fields in zip(stored, fresh, strict=False):
        assign(sighting, fields)
    for sighting in stored[len(fresh) :]:
        drop(sighting)
        sighting.is_void = True
    return merge(session, stored + add_sightings(session, [(page, fields) for fields in fresh[len(stored) :]]))


def _traits(row: ImportedRow, sheet: str | None) -> _Traits:
    record = row.record
    sessions = [(each.first, each.last, each.start_time, each.end_time) for each in record.schedule.sessions]
    slot = _digest(record.rrule, *(part for session in sessions for part in session))
    texts = (getattr(record, field) for field in ("name", *TEXT_FIELDS, "url", "status"))
    content = _digest(slot, row.municipality, *texts)
    return _Traits(content, name_key(record.name or ""), slot, venue_key(record.venue), sheet)


def _is_mended(old: _Traits, new: _Traits) -> bool:
    if old.sheet and old.sheet == new.sheet:
        return old.name == new.name or (old.slot, old.venue) == (new.slot, new.venue)
    return (old.name, old.slot) == (new.name, new.slot) and old.venue in ("", new.venue)


def _digest(*parts: object) -> str:
    return digest("\n".join(map(str, parts)).encode(errors="replace"))
