"""Lays corrections over the fields that merging composed. It costs two queries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select, union
from sqlalchemy.orm import Session

from extraction.doubts import Doubt
from storage.areas.gazetteer import Area, area_in
from storage.areas.venues import KnownVenues
from storage.bulk import among
from storage.corrections.fields import Values, from_json, wording
from storage.corrections.hiding import is_ruled_out, rules_in_force
from storage.corrections.tables import Action, Correction
from storage.keys import venue_key
from storage.kinds import kind_of
from storage.merging.composing import DAYS_DISAGREE, TIMES_DISAGREE, VENUES_DISAGREE, search_text
from storage.merging.places import are_venues_apart
from storage.models import Event, Sighting
from storage.sightings import CHECK_SEPARATOR, SEVERAL_TIMES

# The warnings that an edit of each field answers.
_SETTLED_BY = {"days": {*Doubt, DAYS_DISAGREE}, "time": {SEVERAL_TIMES, TIMES_DISAGREE}, "venue": {VENUES_DISAGREE}}

_FAMILY = union(*(select(Event.id).where(among(column, "ids")) for column in (Event.id, Event.merged_into_id)))
_IN_FORCE = (
    select(Correction).where(Correction.event_id.in_(_FAMILY), Correction.undone_at.is_(None)).order_by(Correction.id)
)


def corrections_of(session: Session, events: Iterable[Event]) -> dict[int, list[Correction]]:
    """Those in force, oldest first, by the event's row. An event inherits from those that were merged into it."""
    found: dict[int, list[Correction]] = defaultdict(list)
    if ids := [event.id for event in events]:
        for correction in session.scalars(_IN_FORCE, {"ids": ids}):
            if event := correction.event:
                found[event.merged_into_id or event.id].append(correction)
    return found


def latest_edits(corrections: Iterable[Correction]) -> dict[str, Correction]:
    return {each.subject: each for each in corrections if each.action == Action.EDIT}


class Overlay:
    def __init__(self, session: Session, events: Iterable[Event]) -> None:
        self._session = session
        self._corrections = corrections_of(session, events)
        self._rules = rules_in_force(session)

    def over(self, composed: Values, sightings: Sequence[Sighting], event: Event | None = None) -> Values:
        edits = latest_edits(self._corrections[event.id]) if event else {}
        fields = self._edited(composed, edits, sightings) if edits else composed
        return {**fields, "is_hidden": self.hides(fields["name"], fields["venue"], sightings, event)}

    def hides(self, name: str, venue: str | None, sightings: Sequence[Sighting], event: Event | None) -> bool:
        by_id = event is not None and any(each.action == Action.HIDE for each in self._corrections[event.id])
        return by_id or is_ruled_out(self._rules, name, venue, sightings)

    def _edited(self, composed: Values, edits: dict[str, Correction], sightings: Sequence[Sighting]) -> Values:
        settled = {warning for field in edits for warning in _SETTLED_BY.get(field, ())}
        warnings = [each for each in (composed["check"] or "").split(CHECK_SEPARATOR) if each and each not in settled]
        composed = {**composed, "check": CHECK_SEPARATOR.join(warnings) or None}
        edited: Values = {}
        for field, edit in edits.items():
            edit.source_now = wording(field, composed)
            if edit.source_then is None:
                edit.source_then = edit.source_now
            edited |= from_json(edit.value)
        if check := edits.get("check"):
            # Clearing one warning does not silence the next.
            fresh = [each for each in warnings if each not in (check.source_then or "")]
            edited["check"] = CHECK_SEPARATOR.join(filter(None, [edited["check"], *fresh])) or None
        return {**composed, **self._consequences(composed, edited, sightings), **edited}

    def _consequences(self, composed: Values, edited: Values, sightings: Sequence[Sighting]) -> Values:
        """The columns that follow from the edited ones."""
        fields = {**composed, **edited}
        keys = venue_key(composed["venue"]), venue_key(fields["venue"])
        has_moved = keys[0] != keys[1] and are_venues_apart(*keys)
        if has_moved:
            fields["address"] = edited.get("address")  # the sources' is that of the other place
        if "start_time" in edited and not fields["in_page_words"]:
            fields["when"] = None
        if edited.keys() & {"venue", "address"}:
            area = self._area(fields, is_doubtful=has_moved)
            fields["prefecture"], fields["municipality"], fields["municipality_code"], fields["is_area_assumed"] = area
        names = [fields["name"]] if "name" in edited else [sighting.name for sighting in sightings]
        return fields | {
            "day_count": (fields["last_day"] - fields["first_day"]).days + 1,
            "kind": kind_of(fields["name"], fields["notes"]),
            "search_text": search_text(names, fields),
        }

    def _area(self, fields: Values, *, is_doubtful: bool) -> Area:
        home = Area(fields["prefecture"], fields["municipality"], fields["municipality_code"])
        for field in ("address", "venue"):
            if (named := area_in(fields[field] or "", home, is_address=field == "address")).code:
                return named
        key = venue_key(fields["venue"])
        known = KnownVenues(self._session, [key]).area_of(key, home)
        return known or home._replace(is_assumed=bool(any(home) and is_doubtful) or fields["is_area_assumed"])
