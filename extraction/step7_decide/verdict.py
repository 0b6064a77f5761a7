"""Step 7: whether a region lists events at all. Dated news, tenders and closing days are built the same way."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import fmean

from extraction import lexicon
from extraction.dates import Kind
from extraction.doubts import Doubt
from extraction.page import ASIDE
from extraction.step1_parse.hints import own_name
from extraction.step1_parse.lines import Dating
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Layout, Region
from extraction.step6_complete.assembly import Draft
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
    "wording of notices": -2.5,
    "dates in passing": -1.5,
    "months only": -1.0,
    "no month": -3.0,
    "newest first, none to come": -1.5,
    "in the order of the calendar": 1.5,
    "under a heading of events": 1.5,
    "under a heading of news": -3.0,
    "marked up as news": -1.0,
    "marked up as frame": -1.5,
    "on a page of events": 1.0,
    "on a page of other business": -10.0,
    "on a page of closing days": -8.0,
    "told in the past tense": -3.0,
    "is the page's subject": 0.5,
}
_NEWS_HINT = re.compile(r"news|topics|whatsnew|oshirase|update|history|recent")
_FRAME_HINT = re.compile(r"footer|side(?:bar|nav|menu)|bread|pankuzu|topic-?path")
_TENDER = re.compile("委託|入札|プロポーザル")
# The SVM is asked only where the signs add up to less than this either way, and its view weighs no more.
_SURE = 1.5
_NAMES_SAMPLED = 8
# On new sites, real lists' names lead by 0.6 on average and others trail by as much; lone records need more.
_BONUS_FOR_A_LIST = 0.5
_HINT_REACH = 5


@dataclass(frozen=True, slots=True)
class Verdict:
    signs: dict[str, float]

    @property
    def score(self) -> float:
        return sum(self.signs.values())

    @property
    def lists_events(self) -> bool:
        return self.score > 0


def judge(region: Region, drafts: list[Draft], outline: Outline, as_of: date, model: Model | None) -> Verdict:
    shares = {"any list": 1.0}
    if drafts:
        each = [_signs_of_record(draft, as_of) for draft in drafts]
        shares |= {sign: fmean(signs[sign] for signs in each) for sign in each[0]}
        shares |= _signs_of_setting(region, drafts, outline)
        shares["newest first, none to come"] = _is_log(drafts, as_of) * (
            1
            - max(
                shares["times"], shares["several days"], shares["event words in names"] - shares["wording of notices"]
            )
        )
        shares["in the order of the calendar"] = _runs_forward(drafts)
        shares["under a heading of news"] *= 1 - 0.5 * shares["in the order of the calendar"]
        if region.layout is Layout.ALONE and shares["a bare date, already past"]:
            shares["newest first, none to come"] = 1
        else:
            del shares["a bare date, already past"]
        shares["on a page of closing days"] *= 1 - shares["event words in names"]
        # A news heading over records with times, places and captions is only where the site files its events.
        shares["under a heading of news"] *= 1 - max(shares["date captions"], shares["times"]) * 0.7
    signs = {sign: WEIGHTS[sign] * share for sign, share in shares.items() if share}
    if model and drafts and abs(sum(signs.values())) < _SURE:
        signs["the SVM's view of the names"] = _view_of_names(drafts, model)
    return Verdict(signs)


def _view_of_names(drafts: list[Draft], model: Model) -> float:
    """How much more the names read like events' than like the notes and noise of other pages."""
    margins = model.scores([draft.record.name or "" for draft in drafts[:_NAMES_SAMPLED]])
    lead = fmean(margin.name - max(margin.notes, margin.noise) for margin in margins)
    return max(-_SURE, min(lead + _BONUS_FOR_A_LIST * (len(drafts) > 2), _SURE))


def _signs_of_record(draft: Draft, as_of: date) -> dict[str, bool]:
    record, anchor = draft.record, draft.timing.lines[0]
    mentions = anchor.phrase.mentions if anchor.phrase else []
    title = " ".join(piece.text for piece in draft.title)
    is_vague = Doubt.VAGUE_DAY in record.doubts
    return {
        "weekdays": any(mention.has_weekday for mention in mentions),
        "a bare date, already past": anchor.dating is Dating.PLAIN
        and anchor.is_all_date
        and not any(mention.has_weekday for mention in mentions)
        and record.start_date == record.end_date
        and (record.start_date or as_of) <= as_of,
        "times": record.start_time is not None,
        "several days": record.end_date != record.start_date and not is_vague,
        "venues": draft.venue is not None and draft.venue.piece is not None,
        "date captions": anchor.dating is Dating.CAPTIONED,
        "days of a calendar": any(mention.kind is Kind.BARE_DAY for mention in mentions[:1]),
        "days still to come": (record.start_date or as_of) > as_of and not record.doubts,
        "event words in names": lexicon.EVENT_WORD.search(title) is not None,
        "wording of notices": lexicon.NOTICE_WORDING.search(title) is not None,
        "dates in passing": anchor.dating is Dating.IN_PASSING,
        "months only": is_vague,
        "no month": Doubt.DOUBTFUL_MONTH in record.doubts,
    }


def _runs_forward(drafts: list[Draft]) -> bool:
    days = [draft.record.start_date for draft in drafts if draft.record.start_date]
    return len(set(days)) >= 3 and all(earlier <= later for earlier, later in pairwise(days))


def _is_log(drafts: list[Draft], as_of: date) -> bool:
    days = [draft.record.start_date for draft in drafts if draft.record.start_date]
    return (
        bool(days)
        and drafts[0].block.anchor.month_shift is None
        and max(days) <= as_of
        and all(earlier >= later for earlier, later in pairwise(days))
    )


def _signs_of_setting(region: Region, drafts: list[Draft], outline: Outline) -> dict[str, float]:
    first = region.blocks[0].lines[0]
    labels = outline.labels_over(first)
    about = " ".join([outline.title, outline.main_heading.text if outline.main_heading else ""])
    of_events = lexicon.LISTS_EVENTS.search(outline.telling_label(first)) is not None
    page_of_events = lexicon.LISTS_EVENTS.search(about) is not None
    names: list[str] = []
    node = region.node
    while node.parent and len(names) < _HINT_REACH and node.label != "body":
        names.append(own_name(node))
        node = node.parent
    is_alone = region.layout is Layout.ALONE
    # 「ごみ減量フェア」 is an event, and a city's name for its site may hold any word.
    topics = [x for x in (*labels[:1], *outline.topics) if not lexicon.EVENT_WORD.search(x) or _TENDER.search(x)]
    return {
        "one record alone": is_alone,
        "under a heading of events": of_events,
        "under a heading of news": outline.is_under_news(first),
        "marked up as news": bool(_NEWS_HINT.search(" ".join(names[:3]))),
        "marked up as frame": bool(first.node.marks & ASIDE or _FRAME_HINT.search(" ".join(names))),
        "on a page of events": page_of_events,
        "on a page of other business": any(map(lexicon.LISTS_BUSINESS.search, topics)),
        "on a page of closing days": any(map(lexicon.LISTS_CLOSURES.search, topics)),
        "told in the past tense": is_alone and region.blocks[0].anchor.is_past_tense,
        "is the page's subject": is_alone and outline.is_page_title(drafts[0].title[0].text),
    }
