import json
import random
import subprocess
import sys
from dataclasses import replace
from datetime import date, time, timedelta
from pathlib import Path

import pytest

from extraction.dates import Schedule, Session
from extraction.records import Record
from moyooshi.corpus import Measure, load_pages, load_sites, match, score
from tests.moyooshi.corpus.town import event, usual_events, write_page

ROOT = Path(__file__).parents[3]
SHARED = ROOT.parent / "shared"


def perfect(labelled):
    schedule = Schedule((Session(labelled.start, labelled.end),), labelled.start_time)
    return Record(labelled.name, schedule, venue=labelled.venue, texts=tuple(text for _, text in labelled.texts))


def on_days(*spans, start_time=time(14)):
    return Schedule(tuple(Session(date(2027, 10, a), date(2027, 10, b)) for a, b in spans), start_time)


@pytest.mark.parametrize(
    ("changes", "passed"),
    [
        ({}, "block event title full"),
        ({"name": "「秋の親子工作教室」"}, "block event title full"),
        ({"name": "【新】秋の親子工作教室"}, "block event full"),
        ({"name": "教室"}, "block"),
        ({"venue": "市民会館 大ホール"}, "block event title full"),
        ({"venue": None}, "block event title"),
        ({"schedule": on_days((4, 4))}, "block"),
        ({"schedule": on_days((3, 4))}, "block event title"),
        ({"schedule": on_days((3, 3), start_time=None)}, "block event title"),
        ({"texts": ("秋の親子工作教室",)}, "event title full"),
    ],
)
def test_what_each_measure_asks(tmp_path, changes, passed):
    write_page(tmp_path, "north", [event("秋の親子工作教室", 3, "大ホール")], default_venue="市民会館")
    label = load_pages(tmp_path)[0].label
    find = replace(perfect(label.events[0]), **changes)
    assert [measure for measure in Measure if match(label, [find], measure).right] == passed.split()


def test_one_find_stands_for_the_days_that_it_names(tmp_path):
    write_page(tmp_path, "north", [event("星空観察会", day) for day in (3, 10, 17)])
    outcome = match(load_pages(tmp_path)[0].label, [Record("星空観察会", on_days((3, 3), (17, 17)))], Measure.FULL)
    assert [missed.start.day for missed in outcome.missed] == [10]


def test_pages_count_alike_and_an_optional_event_excuses_one_find(tmp_path):
    write_page(tmp_path, "a", usual_events())
    write_page(tmp_path, "b", [event("星空観察会", 3)])
    for name in "cd":
        write_page(tmp_path, name, [event("星空観察会", 3, optional=True)])
    pages = load_pages(tmp_path)
    stars = perfect(pages[1].label.events[0])
    report = score(pages, {"a": [perfect(pages[0].label.events[0])], "b": [stars] * 2, "c": [stars], "d": [stars] * 2})
    assert report.listing[Measure.EVENT] == (0.75, 0.625)
    assert (report.detail, report.negative) == ({}, 0.5)


def flawed(labelled, chance):
    find = perfect(labelled)
    start = labelled.start or date(2027, 1, 1)
    flaws = [
        {"name": find.name[: -chance.randint(1, 6)]},
        {"name": find.name[:2] + "替" + find.name[3:]},
        {"venue": chance.choice([None, "別の会館"])},
        {"texts": find.texts[1:]},
        {"texts": (*find.texts, "余り", "余り")},
        {"schedule": replace(find.schedule, start_time=time(9))},
        {"schedule": replace(find.schedule, sessions=(Session(start, start + timedelta(chance.randint(0, 30))),))},
        {"schedule": replace(find.schedule, sessions=(chance.choice([Session(start, None), Session(None, start)]),))},
    ]
    return replace(find, **chance.choice(flaws)) if chance.random() < 0.6 else find


@pytest.mark.skipif(not (SHARED / "tools/score_pages.py").exists(), reason="needs the labelled corpus in ../shared")
def test_the_measures_agree_with_the_corpus_s_own_scorer(tmp_path):
    pages = load_pages(SHARED / "pages", load_sites(ROOT / "benchmarks/reserved-sites.txt"))
    chance = random.Random(1)
    finds = {}
    for page in pages:
        finds[page.name] = [flawed(e, chance) for e in page.label.events for _ in range(chance.choice((0, 1, 1, 1, 2)))]
        keys = ("name", "start_date", "end_date", "start_time", "venue", "spans", "texts")
        lines = (json.dumps({key: getattr(find, key) for key in keys}, default=str) for find in finds[page.name])
        (tmp_path / f"{page.name}.jsonl").write_text("\n".join(lines), "utf-8")
        (tmp_path / f"{page.name}.json").write_bytes((SHARED / f"pages/{page.name}.json").read_bytes())
    command = [sys.executable, SHARED / "tools/score_pages.py", tmp_path, "--from", tmp_path]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1])
    report = score(pages, finds)
    assert theirs == {
        "listing": {measure: round(ours.f, 3) for measure, ours in report.listing.items()},
        "detail": {measure: round(ours.f, 3) for measure, ours in report.detail.items()},
        "negative": round(report.negative, 3),
    }
