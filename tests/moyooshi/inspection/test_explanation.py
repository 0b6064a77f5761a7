import re

import pytest
from rich.cells import cell_len

from moyooshi.inspection.explanation import explanation
from moyooshi.inspection.phrasing import ranges
from tests.moyooshi.inspection.pages import ANNOUNCING_NEWS, EVENTS, NEWS, account, calendar


def explained(body, **options):
    """The explanation as one line, once it is known to fit a terminal."""
    lines = list(explanation(account(body, **options)))
    assert all(line.isprintable() and cell_len(line) < 80 for line in lines)
    return " ".join(" ".join(lines).split())


def test_each_region_has_its_place_outcome_and_weights():
    kept, dropped = explained(EVENTS + NEWS).split("Region ")[1:]
    assert kept.startswith("1, kept") and "2 blocks" in kept and "ul#events, under 「これからのイベント」" in kept
    assert re.search(r"for .*\+\d\.\d times.* against -\d\.\d any list .*records 1-2", kept)
    assert dropped.startswith("2, dropped: the signs are against it (under a heading of news")


def test_an_announcement_is_kept_from_among_news():
    text = explained(ANNOUNCING_NEWS, title="みどり町")
    assert "Region 1, partly kept" in text and "date #1: its headline, not the day of posting" in text


def test_a_repeat_is_called_one():
    assert "2 shown elsewhere on the page" in explained(f"{EVENTS}<div><div>{EVENTS}</div></div>")


def test_a_post_among_events_is_not_called_a_repeat():
    post = "<li><h3>音楽会の写真をアップしました</h3><p>2027年3月10日</p></li>"
    text = explained(EVENTS.replace("</ul>", f"{post}</ul>"))
    assert "3 blocks, 1 worded as news" in text and "elsewhere" not in text


def test_many_records_take_no_more_lines_than_a_few():
    few, many = (account(f"<h2>2027年5月</h2>{calendar(range(1, 31), each)}") for each in (1, 5))
    assert len(many.records) == 150
    assert len(list(explanation(many))) == len(list(explanation(few))) < 25


def test_a_calendar_of_empty_days_is_not_listed_day_by_day():
    days = [*[""] * 6, *range(1, 32), *[""] * 5]
    weeks = ["日月火水木金土", *(days[start : start + 7] for start in range(0, 42, 7))]
    rows = "".join(f"<tr>{''.join(f'<td>{day}</td>' for day in week)}</tr>" for week in weeks)
    lines = list(explanation(account(f"<table><caption>2027年5月</caption>{rows}</table>")))
    assert "no records" in lines[0] and len(lines) < 12


def test_many_regions_are_summed_up():
    lists = (f"{'<div>' * n}{NEWS}{'</div>' * n}" for n in range(30))
    text = explained("".join(lists) + EVENTS)
    assert text.count("Region ") == 8 and "Region 31, kept" in text and "8-30 dropped" in text


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("", "No date was found"),
        ("<a href='may.PDF'>予定表</a><script>load()</script>", "not read here: 1 PDF link, 1 script."),
        ("<p>申込締切は5月8日です。</p>", "「申込締切は5月8日です。」 gives a deadline."),
        ("<footer>5月8日(土) 春の音楽会</footer>", "is in a menu or footer"),
        (f"<nav><ul>{'<li>案内' * 3}<li>5月8日(土) 春の音楽会</ul></nav>", "outside the page's menus and footer"),
    ],
)
def test_a_page_without_an_events_day_says_what_it_has(body, advice):
    assert advice in explained(body)


def test_a_sites_controls_and_long_words_do_not_reach_the_terminal():
    body = EVENTS.replace("春の", "春\x9b2J\u202e」 " + "の" * 30).replace('"events"', f'"\x9b{"e" * 200}"')
    assert "春 2J" in explained(body)


def test_numbers_are_given_as_runs():
    assert (ranges([9, 1, 2, 3, 7, 10]), ranges([1, 3, 5, 6], most=2)) == ("1-3,7,9-10", "1,3 and 2 more")
