"""The signs that a region lists events, or does not, each as the share of its records that show it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from extraction import lexicon
from extraction.dates import Kind
from extraction.doubts import Doubt
from extraction.page import ASIDE, Node
from extraction.records import last_day
from extraction.step1_parse.hints import own_name
from extraction.step1_parse.lines import Dating
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Layout, Region
from extraction.step6_complete.date_lines import is_stamp
from extraction.step6_complete.drafts import Draft

_NEWS_HINT = re.compile(r"news|topics|whatsnew|oshirase|update|history|recent")
_FRAME_HINT = re.compile(r"footer|side(?:bar|nav|menu)|bread|pankuzu|topic-?path")
_READING = re.compile("[(（][ぁ-んー ]+[)）]$")
_CLOSING_DAYS = re.compile("休[館園業所]日$")
_CALL_FOR_GUESTS = re.compile("(?:参加者|受講[生者])を?募集|終了しました")
_TENDER = re.compile("委託|入札|プロポーザル")
_WORKS = re.compile("断水|停電|開札")
# So many records show what a list is about, each within so many lines.
_RECORDS_SAMPLED, _WORKS_REACH = 3, 12
# How many elements up a name still speaks of the list as news, and as a part of the frame.
_NEWS_HINT_REACH, _FRAME_HINT_REACH = 3, 5
# Fewer days than these may be in order by chance.
_DAYS_OF_AN_ORDER = 3
# News runs backwards, and a history over many years.
_YEAR, _MONTHS_OF_A_PLAN = 365, 6
_WORDS_OF_EVENTS = ("event words in names", "under a heading of events", "on a page of events")
# A news heading is often only where a site files its events. This much of it is excused by the calendar's order,
# and by times or captions.
_EXCUSED_BY_ORDER, _EXCUSED_BY_DETAILS = 0.5, 0.7


def shares_of_signs(region: Region, drafts: list[Draft], outline: Outline, as_of: date) -> dict[str, float]:
    counts = Counter([sign for draft in drafts for sign in _signs_of_record(draft, as_of)])
    shares: dict[str, float] = defaultdict(float, {sign: count / len(drafts) for sign, count in counts.items()})
    shares |= _signs_of_setting(region, drafts, outline)
    days = [day for draft in drafts if (day := draft.timing.first_day)]
    shares["in the order of the calendar"] = _runs_forward(days)
    shares["a year's plan"] = shares["in the order of the calendar"] and _fills_a_year(days)
    if _is_log_without_years(drafts, as_of):
        shares["days still to come"] = 0
        shares["newest first, none to come"] = 1
    elif region.layout is Layout.ALONE and _is_bare_and_past(drafts[0], as_of):
        shares["a bare date, already past"] = shares["newest first, none to come"] = 1
    elif drafts[0].block.anchor.month_shift is None and _is_log(days, as_of):
        worded = shares["event words in names"] - shares["wording of notices"]
        plainly = max(shares["date captions"], shares["is the page's subject"])
        announced = min(shares["one record alone"], plainly, shares["weekdays"], shares["venues"])
        shares["newest first, none to come"] = 1 - max(shares["times"], shares["several days"], worded, announced)
    elif _are_picked_articles(drafts, days, as_of):
        shares["a bare date, already past"] = 1 - max(shares["times"], shares["venues"])
    if not any(shares[sign] for sign in _WORDS_OF_EVENTS):
        shares["a calendar with no word of events"] = shares["days of a calendar"] * (
            1 - max(shares["times"], shares["venues"])
        )
    shares["on a page of closing days"] *= 1 - shares["event words in names"]
    shares["under a heading of news"] *= 1 - _EXCUSED_BY_ORDER * shares["in the order of the calendar"]
    shares["under a heading of news"] *= 1 - _EXCUSED_BY_DETAILS * max(shares["date captions"], shares["times"])
    return shares


def _signs_of_record(draft: Draft, as_of: date) -> Iterator[str]:
    schedule, anchor, first = draft.timing.schedule, draft.timing.lines[0], draft.timing.first_day
    title = " ".join([piece.text for piece in draft.title])
    if anchor.has_weekday:
        yield "weekdays"
    if schedule.start_time is not None:
        yield "times"
    if Doubt.VAGUE_DAY in schedule.doubts:
        yield "months only"
    elif last_day(schedule) != first:
        yield "several days"
    if draft.venue and draft.venue.piece:
        yield "venues"
    if anchor.dating is Dating.CAPTIONED:
        yield "date captions"
    elif anchor.dating is Dating.IN_PASSING:
        yield "dates in passing"
        if lexicon.INVITES.search(anchor.text) and not anchor.is_past_tense:
            yield "sentences that invite"
    if anchor.phrase and anchor.phrase.mentions and anchor.phrase.mentions[0].kind is Kind.BARE_DAY:
        yield "days of a calendar"
    if first and first > as_of and not schedule.doubts:
        yield "days still to come"
    if lexicon.EVENT_WORD.search(title):
        yield "event words in names"
    if lexicon.NOTICE_WORDING.search(_CALL_FOR_GUESTS.sub("", title)):
        yield "wording of notices"
    if Doubt.DOUBTFUL_MONTH in schedule.doubts:
        yield "no month"


def _is_bare_and_past(draft: Draft, as_of: date) -> bool:
    anchor, first = draft.timing.lines[0], draft.timing.first_day
    is_bare = anchor.dating is Dating.PLAIN and anchor.is_all_date and not anchor.has_weekday
    if first and draft.timing.schedule.start_time and draft.venue and draft.venue.piece:
        return False
    return is_bare and first == last_day(draft.timing.schedule) and (first or as_of) <= as_of


def _runs_forward(days: list[date]) -> bool:
    return len(set(days)) >= _DAYS_OF_AN_ORDER and all(earlier <= later for earlier, later in pairwise(days))


def _fills_a_year(days: list[date]) -> bool:
    return len({day.month for day in days}) >= _MONTHS_OF_A_PLAN and (days[-1] - days[0]).days <= _YEAR


def _is_log(days: list[date], as_of: date) -> bool:
    return bool(days) and max(days) <= as_of and all(earlier >= later for earlier, later in pairwise(days))


def _are_picked_articles(drafts: list[Draft], days: list[date], as_of: date) -> bool:
    """They stand in no order, and each has only the day of its posting."""
    if not days or max(days) > as_of or days in (sorted(days), sorted(days, reverse=True)):
        return False
    return all(is_stamp(draft.timing.lines[0]) for draft in drafts)


def _is_log_without_years(drafts: list[Draft], as_of: date) -> bool:
    """4月19日, 6月2日, 5月11日: read on 20 April, each bare day lies further back than the one above it."""
    days = [draft.timing.first_day for draft in drafts]
    mentions = [mention for draft in drafts for mention in draft.timing.phrase.mentions]
    if len(set(days)) < _DAYS_OF_AN_ORDER or any(x.kind is not Kind.DAY or x.year or x.has_weekday for x in mentions):
        return False
    ages = [(as_of - day).days % _YEAR for day in days if day]
    return ages == sorted(ages) and any(day and day > as_of for day in days[1:]) and ages[0] < _YEAR / 4


def _signs_of_setting(region: Region, drafts: list[Draft], outline: Outline) -> dict[str, float]:
    first = region.blocks[0].lines[0]
    about = " ".join([outline.title, outline.main_heading.text if outline.main_heading else ""])
    names = _names_around(region.node)
    is_alone = region.layout is Layout.ALONE
    # 「ごみ減量フェア」 is an event, and a city's name for its site may hold any word.
    labels = outline.labels_over(first)[:1]
    topics = [*labels, *outline.topics]
    topics = [topic for topic in topics if not lexicon.EVENT_WORD.search(topic) or _TENDER.search(topic)]
    over_date = outline.labels_over(region.blocks[0].anchor)[:1] if is_alone else []
    closures = [*topics, *[label for label in over_date if _CLOSING_DAYS.search(label)]]
    is_works = not is_alone and _tell_of_works(drafts)
    is_background = not is_alone and any(map(lexicon.LISTS_BACKGROUND.search, topics))
    return {
        "one record alone": is_alone,
        "under a heading of events": bool(lexicon.LISTS_EVENTS.search(outline.telling_label(first))),
        "under a heading of news": outline.is_under_news(first),
        "marked up as news": bool(_NEWS_HINT.search(" ".join(names[:_NEWS_HINT_REACH]))),
        "marked up as frame": bool(first.node.marks & ASIDE or _FRAME_HINT.search(" ".join(names))),
        "on a page of events": bool(lexicon.LISTS_EVENTS.search(about)),
        "on a page of other business": any(map(lexicon.LISTS_BUSINESS.search, topics)) or is_background or is_works,
        "on a page of closing days": any(map(lexicon.LISTS_CLOSURES.search, closures)),
        "told in the past tense": is_alone and region.blocks[0].anchor.is_past_tense,
        "is the page's subject": is_alone and outline.is_page_title(_READING.sub("", drafts[0].title[0].text)),
        "set beside another event": any(map(lexicon.LISTS_OTHERS.search, labels)) or "詳細" in about,
    }


def _tell_of_works(drafts: list[Draft]) -> bool:
    """A list of water cuts is named by its streets, and says what it is only further down each record."""
    return all(
        not lexicon.EVENT_WORD.search(draft.name)
        and any(_WORKS.search(line.text) for line in draft.block.lines[:_WORKS_REACH])
        for draft in drafts[:_RECORDS_SAMPLED]
    )


def _names_around(node: Node) -> list[str]:
    names: list[str] = []
    while node.parent and len(names) < _FRAME_HINT_REACH and node.label != "body":
        names.append(own_name(node))
        node = node.parent
    return names
