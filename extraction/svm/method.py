"""The first paper's SVM method, S-ii and S-iii: a baseline that labels every text node and cuts the page by the labels.

It reads a record's fields from its own texts alone. Linear in the page.
"""

import re
from datetime import date

from extraction.dates import read_dates
from extraction.page import TEXT, Page
from extraction.records import Record
from extraction.svm.cutting import cut_into_events
from extraction.svm.model import Model, Scores

_VENUE_CAPTION = re.compile(r"^\W*(?:開催)?(?:会 ?場|場 ?所|ところ)[\s:：】\]]+")


def svm_records(page: Page, model: Model, as_of: date) -> list[Record]:
    """A record has no days if none of its texts gives any."""
    texts = [" ".join(node.text.split()) if node.label == TEXT else "" for node in page.texts]
    distinct = list(dict.fromkeys(filter(None, texts)))
    scores = dict(zip(distinct, model.scores(distinct), strict=True))
    blocks = cut_into_events(page.root, [scores[text].role if text else None for text in texts], model)
    return [_record([texts[place] for place in block if texts[place]], scores, as_of) for block in blocks]


def _record(texts: list[str], scores: dict[str, Scores], as_of: date) -> Record:
    def labelled(role: str) -> list[str]:
        return [text for text in texts if scores[text].role == role]

    when = " ".join(labelled("date"))
    venue = max(labelled("venue"), key=lambda text: scores[text].venue, default="")
    return Record(
        name=max(labelled("name"), key=lambda text: scores[text].name),
        schedule=read_dates(when, as_of),
        when=when or None,
        venue=_VENUE_CAPTION.sub("", venue) or None,
        notes=" ".join(labelled("notes")) or None,
        texts=tuple(texts),
    )
