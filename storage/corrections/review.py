"""What deserves a person's look, each with the commands that settle it. It reads every coming event once."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, combinations
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, selectinload

from extraction.doubts import Doubt
from storage.bulk import batches
from storage.corrections.editing import note_correction
from storage.corrections.fields import wording_of
from storage.corrections.finding import CorrectionError, numbered_sources
from storage.corrections.tables import Action, Correction
from storage.keys import digest, name_key, venue_key
from storage.merging.bonds import verdicts_on
from storage.merging.composing import DAYS_DISAGREE
from storage.merging.near_duplicates import near_duplicates
from storage.merging.overlay import corrections_of, latest_edits
from storage.merging.places import are_venues_apart
from storage.merging.profiles import profiles_of
from storage.merging.runs import runs_of
from storage.models import UNLISTED, Event

# Enough for a prefecture's items, and short enough to type.
_KEY_LETTERS = 8


class Item(NamedTuple):
    topic: str  # near-duplicate, disagreement, doubtful-year or changed-source
    events: tuple[Event, ...]
    problem: str
    remedies: tuple[str, ...]

    @property
    def key(self) -> str:
        """It changes with the facts, so that accepting an item hides no later news."""
        facts = [self.topic, *sorted(event.public_id for event in self.events)]
        if len(self.events) == 1:
            facts.append(self.problem)
        return digest(" ".join(facts).encode(errors="replace"))[:_KEY_LETTERS]

    @property
    def commands(self) -> list[str]:
        return [f"moyooshi {command}" for command in (*self.remedies, f"review --accept {self.key}")]


def review_items(session: Session, since: date) -> list[Item]:
    """Of the events in the default view that are not over by `since`, soonest first."""
    accepted = set(session.scalars(select(Correction.subject).filter_by(action=Action.ACCEPT, undone_at=None)))
    items: dict[str, Item] = {}
    for item in chain(_left_apart(session, since), _of_single_events(session, since)):
        if item.key not in accepted:
            items.setdefault(item.key, item)
    return sorted(items.values(), key=lambda item: (item.events[0].first_day, item.events[0].id))


def accept_items(session: Session, keys: list[str], since: date) -> list[Correction]:
    items = {item.key: item for item in review_items(session, since)}
    if unknown := [key for key in keys if key not in items]:
        raise CorrectionError(f"{unknown[0]!r} is not the key of an open item; `moyooshi review` lists them")
    return [
        note_correction(session, Action.ACCEPT, items[key].events[0], subject=key, text=items[key].problem)
        for key in dict.fromkeys(keys)
    ]


def _in_view(since: date) -> tuple[ColumnElement[bool], ...]:
    standing = func.coalesce(Event.merged_into_id, 0) == 0
    return Event.last_day >= since, standing, ~Event.is_hidden, Event.kind.is_(None), Event.status != UNLISTED


def _left_apart(session: Session, since: date) -> Iterator[Item]:
    in_view = set(session.scalars(select(Event.id).where(*_in_view(since))))
    for one, other, difference in near_duplicates(session, since):
        if {one.id, other.id} <= in_view:
            hint = "nothing tells them apart" if difference == "nothing" else f"they differ in {difference}"
            yield from _pair(session, one, other, hint)


def _pair(session: Session, one: Event, other: Event, hint: str) -> Iterator[Item]:
    """Unless a person has split them."""
    verdicts = verdicts_on(session, {*one.sightings, *other.sightings})
    if not verdicts.part(runs_of(profiles_of(one.sightings)), runs_of(profiles_of(other.sightings))):
        remedy = f"merge {one.public_id} {other.public_id}"
        yield Item("near-duplicate", (one, other), f"may be one event: {hint}", (remedy,))


def _of_single_events(session: Session, since: date) -> Iterator[Item]:
    for ids in batches(session.scalars(select(Event.id).where(*_in_view(since))).all()):
        events = session.scalars(select(Event).where(Event.id.in_(ids)).options(selectinload(Event.sightings))).all()
        corrections = corrections_of(session, events)
        for event in events:
            edits = latest_edits(corrections[event.id])
            yield from _disagreements(event, edits)
            yield from _doubtful_year(event)
            yield from _changed_sources(event, edits)
            if edits.keys() & {"name", "days"}:
                yield from _twins_by_edit(session, event, since)


def _disagreements(event: Event, edits: dict[str, Correction]) -> Iterator[Item]:
    if len(event.sightings) < 2:
        return
    runs = [run for run in numbered_sources(event).values() if not run.is_withdrawn]
    venues = sorted({run.venue for run in runs if run.venue})
    disputed = {
        "days": DAYS_DISAGREE in (event.check or "") and len({(run.first, run.last) for run in runs}) > 1,
        "time": len({run.time for run in runs if run.time}) > 1,
        "venue": any(are_venues_apart(*pair) for pair in combinations(venues, 2)),
    }
    for field, is_disputed in disputed.items():
        if is_disputed and field not in edits:
            accounts = sorted({wording_of(run.lead, field) for run in runs} - {""})
            remedies = (f"edit {event.public_id} --{field} {field.upper()}", f"split {event.public_id} SOURCE")
            yield Item("disagreement", (event,), f"sources disagree on the {field}: {' / '.join(accounts)}", remedies)


def _doubtful_year(event: Event) -> Iterator[Item]:
    if doubts := [doubt for doubt in (Doubt.DOUBTFUL_YEAR, Doubt.WRONG_WEEKDAY) if doubt in (event.check or "")]:
        problem = f"the year is doubtful: read as {event.first_day}, but {'、'.join(doubts)}"
        yield Item("doubtful-year", (event,), problem, (f"edit {event.public_id} --days DAYS",))


def _changed_sources(event: Event, edits: dict[str, Correction]) -> Iterator[Item]:
    for field, edit in edits.items():
        if field != "check" and edit.source_now not in (edit.source_then, edit.text):
            then, now, mine = (text or "(empty)" for text in (edit.source_then, edit.source_now, edit.text))
            problem = f"you corrected the {field} from {then} to {mine}, and its sources now say {now}"
            yield Item("changed-source", (event,), problem, (f"undo {edit.id}",))


def _twins_by_edit(session: Session, event: Event, since: date) -> Iterator[Item]:
    """Matching compares what the sources say, so it cannot see that a correction has made two events alike."""
    same_day = select(Event).where(*_in_view(since), Event.first_day == event.first_day, Event.id != event.id)
    for other in session.scalars(same_day.filter_by(prefecture=event.prefecture)).all():
        if name_key(other.name) == name_key(event.name):
            is_session = None not in (event.start_time, other.start_time) and event.start_time != other.start_time
            if not (is_session or are_venues_apart(venue_key(event.venue), venue_key(other.venue))):
                yield from _pair(session, event, other, "a correction has made them alike")
