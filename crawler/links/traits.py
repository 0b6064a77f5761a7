"""What kind of page this is, as far as a search for listings cares."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice

from crawler.links.promise import OUTRIGHT, promise_of_address, promise_of_words
from extraction import lexicon
from extraction.page import FOOTER, LINKED, NAVIGATION
from extraction.parsing import Element
from extraction.reading import PageReading
from extraction.records import Record

_TITLE_BREAK = re.compile(r"[|｜]|\s[-–—/／:：]\s")
_NOTHING_ON = re.compile(r"(?:イベント|行事|催し|予定|公演|講座|情報).{0,12}(?:ありません|ございません|見つかりません)")
_HOLDER_NAME = re.compile(r"calendar|event|schedule|result|list|^_*(?:app|root|next|nuxt|main|contents?)$", re.I)
_LOADING = re.compile(r"\W*(?:.{0,20}(?:読み?込み?中|読み込んで|loading|お待ち|javascript).{0,40})?\W*", re.I | re.S)
_DOCUMENT = re.compile(r"\.(?:pdf|jpe?g|png|gif|webp|docx?)(?:$|\?)", re.IGNORECASE)
_OF_A_PROGRAMME = re.compile(r"\d\s?月|年度|チラシ|ちらし|ポスター|予定|カレンダー|chirashi|flyer|poster")
# A page with fewer letters of its own than this says little without its scripts or pictures.
_FEW_LETTERS = 200
_FEW_LINKS = 3
# A home page or a sidebar shows no more events than this. A page with more is a list of them.
MOST_TEASERS = 7


class Trait(StrEnum):
    TITLED = "titled"  # its title or main heading says that it lists events
    DETAIL = "detail"  # one event's own page
    MOSTLY_EVENTS = "mostly events"  # they make up half of its text
    CONVINCING = "convincing"  # most of its records have a time, a venue or an event's name
    NOTHING_ON = "nothing on"  # it says so
    SCRIPTED = "scripted"  # it has scripts, and an empty place for them to draw in
    DOCUMENTS = "documents"  # it offers a programme as a PDF or a picture


def traits_of(url: str, reading: PageReading, records: Sequence[Record]) -> frozenset[Trait]:
    outline, texts = reading.outline, reading.page.texts
    headings = ("".join(map(str, heading.itertext())) for heading in islice(reading.page.document.iter("h1"), 2))
    titles = [_TITLE_BREAK.split(outline.title)[0], *headings]  # the first h1 may be the site's logo
    is_titled = any(promise_of_words(title).weight >= OUTRIGHT for title in titles)
    in_records = sum(len(text) for record in records for text in record.texts)
    holds = {
        Trait.TITLED: is_titled,
        Trait.DETAIL: reading.is_detail,
        Trait.MOSTLY_EVENTS: 2 * in_records > sum(len(node.text.strip()) for node in texts),
        Trait.CONVINCING: 2 * sum(map(_is_convincing, records)) > len(records),
    }
    if not (holds[Trait.MOSTLY_EVENTS] or len(records) > MOST_TEASERS):
        own = " ".join(node.text.strip() for node in texts if not node.marks & (LINKED | NAVIGATION | FOOTER))
        is_about_events = is_titled or promise_of_address(url).weight >= OUTRIGHT
        holds[Trait.NOTHING_ON] = bool(_NOTHING_ON.search(own))
        holds[Trait.SCRIPTED] = _is_scripted(reading, is_about_events, is_bare=len(own) < _FEW_LETTERS)
        holds[Trait.DOCUMENTS] = _offers_documents(reading, is_about_events)
    return frozenset(trait for trait, is_held in holds.items() if is_held)


def _is_convincing(record: Record) -> bool:
    name = record.name or ""
    is_named_so = lexicon.EVENT_WORD.search(name) and not lexicon.NOTICE_WORDING.search(name)
    return bool(record.start_time or record.venue or is_named_so) and not record.doubts


def _is_scripted(reading: PageReading, is_about_events: bool, *, is_bare: bool) -> bool:
    document = reading.page.document
    scripts = [script for script in document.iter("script") if "ld+json" not in script.get("type", "")]
    if not scripts or not (is_about_events or (is_bare and len(reading.links) < _FEW_LINKS)):
        return False
    if any("document.write" in (script.text or "") for script in scripts) and is_bare:
        return True
    holders = filter(_is_empty, document.iter("div", "section", "main", "ul", "ol", "dl", "table", "tbody"))
    return any(
        (is_bare and holder.get("id")) or any(_HOLDER_NAME.search(holder.get(name, "")) for name in ("id", "class"))
        for holder in holders
    )


def _is_empty(element: Element) -> bool:
    """Or it holds only a word such as 「読み込み中」."""
    inner = [element, *element[:2]]
    is_leaf = len(element) <= 1 and not any(len(child) or child.tag in ("img", "iframe", "a") for child in inner[1:])
    return is_leaf and all(_LOADING.fullmatch((each.text or "").strip()[:100]) for each in inner)


def _offers_documents(reading: PageReading, is_about_events: bool) -> bool:
    document = reading.page.document
    labels = [link.text for link in reading.links if _DOCUMENT.search(link.url)]
    if is_about_events:
        labels += [
            f"{element.get('alt', '')} {element.get('src') or element.get('data')}"
            for element in document.iter("img", "embed", "object")
            if next(element.iterancestors("a", "h1", "h2", "header", "nav", "footer"), None) is None
        ]
    for label in labels:
        weight = promise_of_words(re.sub(r"[(（\[].*|PDF|\S*\.\w{3,4}$|令和|[\d年月度分]", "", label)).weight
        if weight >= OUTRIGHT or (is_about_events and (weight > 0 or _OF_A_PROGRAMME.search(label) or ".pdf" in label)):
            return True
    return is_about_events and any(link.url.lower().endswith(".pdf") for link in reading.links)
