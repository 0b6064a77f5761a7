"""What is done for speed must change nothing else."""

import gc
from urllib.parse import urldefrag, urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.dates import scan
from extraction.errors import PageRefusedError
from extraction.limits import MAX_DEPTH
from extraction.links import web_address
from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.wording import word_pattern
from tests.extraction.reading import card, read


@settings(max_examples=300, derandomize=True, database=None)
@given(
    st.sampled_from(["http://a.example.jp:8080/x/y.html?z/w", "https://a.example.jp/", "http://a.example.jp/x/../y/"]),
    st.sampled_from(["/p", "p", "https://b.example.jp/p"]),
    st.lists(st.sampled_from(["/", "a", ".", "..", "b.html", "?", "x=1", "#", ";", "%7E"]), max_size=6),
)
def test_a_plain_link_leads_where_urljoin_says(base, opening, steps):
    href = opening + "".join(steps)
    assert web_address(base, href) == urldefrag(urljoin(base, href)).url


def test_english_words_match_in_either_case():
    assert word_pattern(r"祭 live vol\.").findall("LIVE Live lIVE VOL. vol2 夏祭") == [
        "LIVE",
        "Live",
        "lIVE",
        "VOL.",
        "祭",
    ]


def test_the_cycle_collector_is_left_as_it_was_found():
    with pytest.raises(PageRefusedError):
        read("<div>" * (MAX_DEPTH + 1))
    assert gc.isenabled()
    gc.disable()
    try:
        card()
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_paragraph_taken_for_a_name_is_cut_with_a_mark():
    name = card("春の音楽会" * 1000).name
    assert (len(name), name[-1]) == (300, "…")


def test_only_marked_menus_are_abridged():
    items = "".join(f'<li><a href="/{n}">{n}番</a></li>' for n in range(6))
    document = parse_html(f"<nav><ul>{items}</ul></nav><ul>{items}</ul><article><footer><ul>{items}", "")
    assert len(build_page(document).texts) == 3 + 6 + 6
    assert len(build_page(document, whole_menus=True).texts) == 18


def test_nothing_of_one_page_is_remembered_for_the_next():
    card()
    assert scan.cache_info().currsize == 0
