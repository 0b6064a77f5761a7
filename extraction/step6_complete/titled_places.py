"""The places that a list writes into its titles, with no caption. One title proves nothing, but a list's habit does."""

import re
from typing import NamedTuple

from extraction import lexicon

_FORMS = (
    re.compile(r"(?P<name>.{2,}?)[\s/／、]+(?P<place>[^\s/／、()（）【】]{2,20})"),
    re.compile(r"(?P<name>.{2,}?)\s?【(?P<place>[^【】]{2,20})】"),
    re.compile(r"【(?P<place>[^【】]{2,20})】\s?(?P<name>.{2,})"),
    re.compile(r"(?P<place>[^\s()（）【】]{2,20})\s(?P<name>.{2,})"),
)
# 緑高校 定期演奏会 is given by the school, and somewhere else.
_PERFORMER = re.compile("(?:大学|学校|高校|幼稚園|保育園|こども園|スクール|スタジオ)$")
# A longer title is a sentence.
_LONGEST_TITLE = 60
# So many titles show a list's habit.
_TITLES_SAMPLED = 8


class TitledPlace(NamedTuple):
    name: str
    place: str


def places_in_titles(titles: list[str]) -> dict[str, TitledPlace]:
    """Each title's two parts, if most titles have a known place in the same position."""
    sample = titles[:_TITLES_SAMPLED]
    least = max(len(sample) // 2 + 1, 2)
    if len(sample) < least or sum(lexicon.PLACE_WORD.search(title) is not None for title in sample) < least:
        return {}
    for form in _FORMS:
        if sum(bool(lexicon.PLACE_ENDING.search(x.place)) for title in sample if (x := _parted(title, form))) >= least:
            return {title: parts for title in titles if (parts := _parted(title, form))}
    return {}


def _parted(title: str, form: re.Pattern[str]) -> TitledPlace | None:
    match = form.fullmatch(title) if len(title) <= _LONGEST_TITLE else None
    if match is None or lexicon.EVENT_WORD.search(match["place"]) or lexicon.BADGE.fullmatch(match["place"]):
        return None
    if match.start("place") < match.start("name") and _PERFORMER.search(match["place"]):
        return None
    return None if lexicon.PLACE_ENDING.search(match["name"]) else TitledPlace(match["name"], match["place"])
