"""A person's lasting word on which sightings are one event. It overrules every test of likeness."""

from collections.abc import Iterable
from dataclasses import dataclass

from storage.merging.runs import Run


@dataclass(frozen=True, slots=True)
class Verdicts:
    """Pairs of sighting ids. Where the two kinds conflict, the sightings stay apart."""

    together: frozenset[tuple[int, int]] = frozenset()
    apart: frozenset[tuple[int, int]] = frozenset()

    def part(self, ones: Iterable[Run], others: Iterable[Run]) -> bool:
        if not self.apart:
            return False
        mine, theirs = ({sighting.id for run in runs for sighting in run.sightings} for runs in (ones, others))
        return any((a in mine and b in theirs) or (b in mine and a in theirs) for a, b in self.apart)


NO_VERDICTS = Verdicts()
