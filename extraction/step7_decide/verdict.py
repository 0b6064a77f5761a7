"""Whether a region lists events at all. Dated news, tenders and closing days are built the same way."""

from dataclasses import dataclass
from datetime import date

from extraction.shares import mean
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Region
from extraction.step6_complete.drafts import Draft
from extraction.step7_decide.signs import shares_of_signs
from extraction.svm.model import Model

# What each sign weighs when every record of the region shows it. A region stands if the sum is above zero.
WEIGHTS = {
    "any list": -1.5,
    "one record alone": -1.5,
    "a bare date, already past": -3.0,
    "weekdays": 1.2,
    "times": 2.0,
    "several days": 1.5,
    "venues": 1.5,
    "date captions": 1.5,
    "days of a calendar": 1.5,
    "days still to come": 1.5,
    "event words in names": 2.5,
    "a calendar with no word of events": -6.0,
    "wording of notices": -2.5,
    "dates in passing": -1.5,
    "sentences that invite": 1.0,
    "months only": -1.0,
    "no month": -3.0,
    "newest first, none to come": -1.5,
    "in the order of the calendar": 1.5,
    "a year's plan": 1.0,
    "under a heading of events": 1.5,
    "under a heading of news": -3.0,
    "marked up as news": -1.0,
    "marked up as frame": -1.5,
    "on a page of events": 1.0,
    "on a page of other business": -10.0,
    "on a page of closing days": -8.0,
    "told in the past tense": -3.0,
    "is the page's subject": 0.5,
    "set beside another event": 0.0,  # It only tells what the page is about.
}
# The SVM is asked only where the signs add up to less than this either way, and its view weighs no more.
_SURE = 1.5
_NAMES_SAMPLED = 8
# On new sites, real lists' names lead by 0.6 on average and others trail by as much; lone records need more.
_BONUS_FOR_A_LIST = 0.5


@dataclass(frozen=True, slots=True)
class Verdict:
    signs: dict[str, float]

    @property
    def score(self) -> float:
        return sum(self.signs.values())

    @property
    def lists_events(self) -> bool:
        return self.score > 0

    @property
    def is_of_other_business(self) -> bool:
        """A tender may be named after a festival, and have a day and a room of its own."""
        return "on a page of other business" in self.signs


def judge(region: Region, drafts: list[Draft], outline: Outline, as_of: date, model: Model | None) -> Verdict:
    shares = {"any list": 1.0} | (shares_of_signs(region, drafts, outline, as_of) if drafts else {})
    signs = {sign: WEIGHTS[sign] * share for sign, share in shares.items() if share}
    if model and drafts and abs(sum(signs.values())) < _SURE:
        signs["the SVM's view of the names"] = _view_of_names(drafts, model)
    return Verdict(signs)


def _view_of_names(drafts: list[Draft], model: Model) -> float:
    """How much more the names read like events' than like the notes and noise of other pages."""
    margins = model.scores([draft.name for draft in drafts[:_NAMES_SAMPLED]])
    lead = mean([margin.name - max(margin.notes, margin.noise) for margin in margins])
    return max(-_SURE, min(lead + _BONUS_FOR_A_LIST * (len(drafts) > 2), _SURE))
