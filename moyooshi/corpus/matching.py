"""Pairs a page's finds with its labelled events, under each measure. Quadratic in the events of one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from difflib import SequenceMatcher
from enum import StrEnum
from functools import lru_cache

from extraction import wording
from extraction.records import Record
from moyooshi.corpus.labels import Label, LabelledEvent

# The paper allows a block half as many texts again. The cap on letters keeps one huge text from passing as a block.
_MOST_TEXTS, _MOST_LETTERS = 1.5, 3
# Names are roughly the same if their lengths are near, and one holds the other or they differ in a few letters.
_LEAST_LENGTH, _LEAST_LIKENESS = 0.6, 0.85

_letters = lru_cache(maxsize=2**14)(wording.letters)


class Measure(StrEnum):
    BLOCK = "block"
    EVENT = "event"
    TITLE = "title"
    FULL = "full"


@dataclass(frozen=True, slots=True)
class Outcome:
    """A find that is neither right nor wrong matched an optional event."""

    right: list[Record]
    wrong: list[Record]
    missed: list[LabelledEvent]
    required: int

    @property
    def precision(self) -> float:
        return len(self.right) / (len(self.right) + len(self.wrong)) if self.right else 0.0

    @property
    def recall(self) -> float:
        return 1 - len(self.missed) / self.required if self.required else 1.0


def match(label: Label, finds: Sequence[Record], measure: Measure) -> Outcome:
    """Each labelled event in turn takes one find that passes, preferring one with exactly its name."""
    test = _Test(label, measure)
    spare = dict(enumerate(finds))
    right, unpaired = [], []
    for event in test.required:
        passing = [number for number, find in spare.items() if test.passes(find, event)]
        exact = [number for number in passing if _letters(spare[number].name or "") == _letters(event.name)]
        if passing:
            right.append(spare.pop((exact or passing)[0]))
        else:
            unpaired.append(event)
    missed = [event for event in unpaired if not any(test.stands_for_later_day(find, event) for find in right)]
    return Outcome(right, _unexcused(list(spare.values()), label), missed, len(test.required))


class _Test:
    def __init__(self, label: Label, measure: Measure) -> None:
        self.required = [event for event in label.events if not event.optional]
        self._host = label.default_venue
        self._measure = measure

    def passes(self, find: Record, event: LabelledEvent) -> bool:
        if self._measure is Measure.BLOCK:
            return _is_block_of(find, event)
        if find.start_date != event.start or not _is_named_as(find, event):
            return False
        if self._measure is Measure.TITLE:
            return any(_letters(title) == _letters(find.name or "") for title in (event.name, *event.aka))
        if self._measure is Measure.FULL:
            lasts_long_enough = _last_day(find) >= (event.end or date.min)
            return lasts_long_enough and self._ends_as_labelled(find) and self._has_time_and_venue(find, event)
        return True

    def stands_for_later_day(self, find: Record, event: LabelledEvent) -> bool:
        """A page may list one event under each of its days, where a single find names them all."""
        day = event.start
        if self._measure is Measure.BLOCK or not day or not find.start_date or day <= find.start_date:
            return False
        return (
            _is_named_as(find, event)
            and any((first or date.min) <= day <= (last or first or date.min) for first, last in find.spans)
            and self._ends_as_labelled(find)
            and (self._measure is not Measure.FULL or self._has_time_and_venue(find, event))
        )

    def _ends_as_labelled(self, find: Record) -> bool:
        last = _last_day(find)
        return any(_is_named_as(find, event) for event in self.required if event.end == last)

    def _has_time_and_venue(self, find: Record, event: LabelledEvent) -> bool:
        if find.start_time != event.start_time:
            return False
        if not find.venue:
            return not event.venue
        # On a hall's own page, its name may stand before the labelled room, or alone where there is none.
        room = event.venue or ""
        return _roughly(find.venue, room) or _roughly(find.venue, (self._host or "") + room)


def _unexcused(finds: list[Record], label: Label) -> list[Record]:
    """Each optional event excuses one find."""
    excuses = [event for event in label.events if event.optional]
    wrong = []
    for find in finds:
        for event in excuses:
            if _is_named_as(find, event) or _is_block_of(find, event):
                excuses.remove(event)
                break
        else:
            wrong.append(find)
    return wrong


def _last_day(find: Record) -> date:
    return find.end_date or find.start_date or date.min


def _is_block_of(find: Record, event: LabelledEvent) -> bool:
    labelled = list(filter(None, (_letters(text) for _, text in event.texts)))
    found = list(filter(None, map(_letters, find.texts)))
    if len(found) > _MOST_TEXTS * len(labelled):
        return False
    joined = "".join(found)
    return len(joined) <= _MOST_LETTERS * len("".join(labelled)) and all(text in joined for text in labelled)


def _is_named_as(find: Record, event: LabelledEvent) -> bool:
    return any(_roughly(find.name or "", title) for title in (event.name, *event.aka))


@lru_cache(maxsize=2**16)
def _roughly(found: str, labelled: str) -> bool:
    shorter, longer = _letters(labelled), _letters(found)
    if len(shorter) > len(longer):
        shorter, longer = longer, shorter
    if not shorter or len(shorter) < _LEAST_LENGTH * len(longer):
        return False
    if shorter in longer:
        return True
    likeness = SequenceMatcher(a=shorter, b=longer, autojunk=False)
    return likeness.quick_ratio() >= _LEAST_LIKENESS and likeness.ratio() >= _LEAST_LIKENESS
