"""Sorts sightings into groups, one for each event.

1. A site's day-by-day pieces are joined into runs.
2. A listing's entry is bound to what its own page says, however each words it, and even if one lags behind a move.
3. Groups that are plainly the same are united, the longest and most exact first, so that a vague one can join an event
   but never chain two together.
4. A teaser with a title cut short joins the event that it stands for.
5. Groups that a person has called one are united. What a person has parted, no step joins.

Only groups that share a day and a key or link are compared, so the cost is close to linear.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from storage.merging.day_index import DayIndex
from storage.merging.likeness import are_at_odds, are_linked_apart, are_named_apart, are_same, closeness, is_entry_for
from storage.merging.profiles import Profile
from storage.merging.runs import Run, by_authority, runs_of
from storage.merging.strays import moved_events
from storage.merging.teasers import teased_runs
from storage.merging.verdicts import NO_VERDICTS, Verdicts
from storage.models import Sighting


@dataclass(eq=False)
class Group:
    runs: list[Run]
    # Entries bound by their link alone. They add a source and fill gaps, but their own page overrules them.
    entries: list[Run] = field(default_factory=list)
    # Those of either kind that stand for other events too, such as one line for two sessions.
    shared: set[Run] = field(default_factory=set)
    # Entries that give other days than their own page.
    strays: list[Run] = field(default_factory=list)
    # These add a source and nothing else.
    teasers: list[Run] = field(default_factory=list)

    @property
    def members(self) -> list[Run]:
        """The best source first."""
        if len(self.runs) == 1 and not (self.entries or self.strays):
            return self.runs[:]
        return sorted({*self.runs, *self.entries, *self.strays}, key=by_authority)

    @property
    def sightings(self) -> list[Sighting]:
        return list({sighting: None for run in self.members + self.teasers for sighting in run.sightings})

    @property
    def exclusive(self) -> list[Run]:
        return [run for run in self.runs + self.entries if run not in self.shared]

    @property
    def keys(self) -> set[str]:
        return {key for run in self.exclusive for key in (*run.profile.keys, run.link) if key}

    @property
    def deciding(self) -> list[Run]:
        """The runs whose time and venue another group must agree with."""
        return self.runs if self.runs[0].venue and self.runs[0].time else self.runs + self.entries

    @property
    def titled(self) -> list[Run]:
        """An own page's heading may be no title at all, so its entries speak for it."""
        return [run for run in self.exclusive if not (run.is_own_page and self.entries)]

    def fits(self, other: "Group") -> bool:
        return (
            any(are_same(*pair) for pair in product(self.exclusive, other.exclusive))
            and not any(are_at_odds(*pair) for pair in product(self.deciding, other.deciding))
            and not any(are_named_apart(*pair) for pair in product(self.titled, other.titled))
            and not are_linked_apart(self.exclusive, other.exclusive)
        )

    def absorb(self, other: "Group", *, is_shared: bool) -> None:
        self.runs += other.runs
        self.entries += other.entries
        self.strays += other.strays
        self.teasers += other.teasers
        self.shared |= {*other.runs, *other.entries} if is_shared else other.shared


def group(profiles: Mapping[Sighting, Profile], verdicts: Verdicts = NO_VERDICTS) -> list[Group]:
    runs = runs_of(profiles)
    teased = {teaser: wholes for teaser, wholes in teased_runs(runs).items() if not verdicts.part([teaser], wholes)}
    groups = _unite(_bind_entries([run for run in runs if run not in teased], verdicts), verdicts)
    if teased:
        _add_teasers(groups, teased)
    return _unite_as_told(groups, verdicts)


def _add_teasers(groups: list[Group], teased: dict[Run, list[Run]]) -> None:
    groups_of: dict[Run, list[Group]] = defaultdict(list)
    for each in groups:
        for run in each.members:
            groups_of[run].append(each)
    for teaser, wholes in teased.items():
        for each in {each for whole in wholes for each in groups_of[whole]}:
            each.teasers.append(teaser)


def _bind_entries(runs: list[Run], verdicts: Verdicts) -> list[Group]:
    groups = {run: Group([run]) for run in runs}
    read = {page for run in runs for page in run.pages} | {run.link for run in runs if run.is_own_page}
    entries: list[Run] = []  # those whose linked page has been read
    beside, announced = DayIndex[Run](), DayIndex[Run]()
    of_link: dict[str | None, list[Run]] = defaultdict(list)
    for run in runs:
        of_link[run.link].append(run)
        if run.is_own_page or not run.link:
            announced.add(run.pages, run.first, run.last, run)
        elif run.link in read:
            entries.append(run)
            beside.add(_listings(run), run.first, run.last, run)
    for entry in entries:
        candidates = announced.find([entry.link], entry.first, entry.last)
        # If a listing gives one link to two things at once, the link alone cannot say which is which.
        if len(beside.find(_listings(entry), entry.first, entry.last)) > 1:
            continue
        allowed = [own for own in candidates if not verdicts.part([entry], [own, *groups[own].entries])]
        targets = _closest(entry, [own for own in allowed if is_entry_for(entry, own)])
        for own in targets:
            groups[own].entries.append(entry)
            if len(targets) > 1:
                groups[own].shared.add(entry)
        moved = [] if candidates else moved_events(entry, of_link[entry.link])
        moved = [own for own in moved if not verdicts.part([entry], [own])]
        for own in moved:
            groups[own].strays.append(entry)
        if targets or moved:
            del groups[entry]
    return list(groups.values())


def _listings(entry: Run) -> list[tuple[object, ...]]:
    return [(page, entry.link, entry.is_withdrawn) for page in entry.pages]


def _closest(entry: Run, targets: list[Run]) -> list[Run]:
    """Of the things that its own page announces, those that the entry means."""
    targets = [own for own in targets if own.name == entry.name] or targets
    if entry.day_count == 1:
        targets = [own for own in targets if own.day_count == 1] or targets
        targets = [own for own in targets if entry.time and own.time == entry.time] or targets
    return [own for own in targets if entry.venue and own.venue == entry.venue] or targets


def _unite(groups: list[Group], verdicts: Verdicts) -> list[Group]:
    united: list[Group] = []
    index = DayIndex[Group]()
    for newcomer in sorted(groups, key=_precedence):
        lead, keys = newcomer.runs[0], sorted(newcomer.keys)
        fitting = [other for other in index.find(keys, lead.first, lead.last) if other.fits(newcomer)]
        if fitting := [other for other in fitting if not verdicts.part(other.members, newcomer.members)]:
            fitting = _best(lead, fitting)
        if len(fitting) > 1 and _are_sessions(fitting):
            for other in fitting:
                other.absorb(newcomer, is_shared=True)
            continue
        if len(fitting) == 1:
            home = fitting[0]
            home.absorb(newcomer, is_shared=False)
        else:
            home = newcomer
            united.append(home)
        index.add(keys, lead.first, lead.last, home)
    return united


def _best(lead: Run, fitting: list[Group]) -> list[Group]:
    scores = [closeness(lead, other.runs[0]) for other in fitting]
    best = max(scores)
    return [other for other, score in zip(fitting, scores, strict=True) if score == best]


def _unite_as_told(groups: list[Group], verdicts: Verdicts) -> list[Group]:
    home = {sighting.id: each for each in groups for sighting in each.sightings} if verdicts.together else {}
    absorbed = set()
    for one, other in sorted(verdicts.together):
        kept, joining = home.get(one), home.get(other)
        if kept and joining and kept is not joining and not verdicts.part(kept.members, joining.members):
            kept, joining = sorted((kept, joining), key=_standing)
            if any(_adjoin(*pair) for pair in product(kept.runs, joining.runs)):
                kept.absorb(joining, is_shared=False)
            else:  # two accounts of one day, not the ends of a long run
                kept.strays += joining.members
                kept.teasers += joining.teasers
            absorbed.add(joining)
            home.update({sighting.id: kept for sighting in joining.sightings})
    return [each for each in groups if each not in absorbed]


def _standing(group: Group) -> tuple[bool, bool]:
    return all(run.is_withdrawn for run in group.members), not group.runs[0].is_own_page


def _adjoin(one: Run, other: Run) -> bool:
    return (one.first - other.last).days <= 1 and (other.first - one.last).days <= 1


def _precedence(group: Group) -> tuple[object, ...]:
    lead, runs = group.runs[0], group.runs + group.entries
    lacks = (all(run.time is None for run in runs), not any(run.profile.venue.building for run in runs))
    return lead.is_withdrawn, -lead.day_count, *lacks, -len(lead.venue), lead.authority


def _are_sessions(groups: list[Group]) -> bool:
    """Whether they are one thing at several times or places, so that a vaguer mention means them all."""
    leads = [group.runs[0] for group in groups]
    return len({(lead.name, lead.venue) for lead in leads}) == 1 or len({lead.link or id(lead) for lead in leads}) == 1
