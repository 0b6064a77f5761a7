"""Invented pages in the shapes that real sites have, each with its model-labelled events."""

import json
from pathlib import Path

import pytest

from moyooshi import extract_events
from moyooshi.corpus import Measure, match
from moyooshi.corpus.labels import parse_label

PAGES = sorted(Path(__file__).with_name("pages").glob("*.html"))


def label_of(page):
    """These labels quote no text nodes, since blocks are not scored here."""
    label = json.loads(page.with_suffix(".json").read_text("utf-8"))
    return parse_label(label | {"events": [event | {"texts": [["name", event["name"]]]} for event in label["events"]]})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_event_is_read_whole_and_none_is_invented(page):
    label = label_of(page)
    records = extract_events(page.read_bytes(), label.url, label.as_of)
    for measure in (Measure.TITLE, Measure.FULL):
        outcome = match(label, records, measure)
        assert [(event.name, event.start, event.start_time, event.venue) for event in outcome.missed] == []
        assert [(record.name, record.spans, record.start_time, record.venue) for record in outcome.wrong] == []
