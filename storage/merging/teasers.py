"""Finds the event behind a teaser with its title cut short, among runs that share a day and a page or link."""

from extraction.records import Status
from storage.keys import is_cut_short
from storage.merging.day_index import DayIndex
from storage.merging.places import are_venues_apart
from storage.merging.runs import Run

# With no link to go by, fewer letters than this begin too many titles.
_TELLING_LETTERS = 4


def teased_runs(runs: list[Run]) -> dict[Run, list[Run]]:
    """Each teaser that plainly stands for other runs, with those."""
    teasers = [run for run in runs if is_cut_short(run.lead.name) and not run.is_own_page]
    if not teasers:
        return {}
    wholes = DayIndex[Run]()
    for run in runs:
        if run.is_own_page or not is_cut_short(run.lead.name):
            wholes.add(_places(run), run.first, run.last, run)
    teased = {}
    for teaser in teasers:
        found = [run for run in wholes.find(_places(teaser), teaser.first, teaser.first) if _teases(teaser, run)]
        found = [run for run in found if teaser.link and run.link == teaser.link] or found
        if len({run.link or run.name for run in found}) == 1:
            teased[teaser] = found
    return teased


def _places(run: Run) -> list[tuple[str, str]]:
    return [("page", page) for page in sorted(run.pages)] + ([("link", run.link)] if run.link else [])


def _teases(teaser: Run, whole: Run) -> bool:
    if teaser.lead.status not in (Status.SCHEDULED, whole.lead.status):
        return False
    if (teaser.time and whole.time and teaser.time != whole.time) or are_venues_apart(teaser.venue, whole.venue):
        return False
    if teaser.last > whole.last and not teaser.lead.open_end:
        return False
    if teaser.link and teaser.link == whole.link:
        return teaser.name in whole.name
    return teaser.first == whole.first and len(teaser.name) >= _TELLING_LETTERS and whole.name.startswith(teaser.name)
