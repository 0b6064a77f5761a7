"""Choosing sites. Nothing here is crawled."""

import pytest

from crawler.selection import select_seeds
from seeds.errors import SeedError
from seeds.lists import Seed


@pytest.fixture
def seed_list(tmp_path):
    path = tmp_path / "sites.csv"
    rows = "url,prefecture\nhttp://a.example/,岡山県\nhttp://b.example/,広島県\nhttp://c.example/,\n"
    path.write_text(rows, encoding="utf-8")
    return path


def test_a_prefecture_alone_picks_from_the_shipped_list():
    seeds = select_seeds([], None, "岡山")
    assert len(seeds) > 3
    assert {seed.prefecture for seed in seeds} == {"岡山県"}


def test_with_named_sites_a_prefecture_filters_and_labels(seed_list):
    assert select_seeds(["http://d.example"], seed_list, "岡山県") == [
        Seed(f"http://{name}.example/", prefecture="岡山県") for name in "dac"
    ]


def test_a_site_named_twice_is_crawled_once_with_its_labels(seed_list):
    seeds = select_seeds(["http://b.example", "http://b.example/"], seed_list, None)
    assert [(seed.url[7], seed.prefecture) for seed in seeds] == [("b", "広島県"), ("a", "岡山県"), ("c", None)]


def test_a_list_with_nothing_in_the_prefecture_says_so(seed_list):
    seed_list.write_text("url,prefecture\nhttp://a.example/,岡山県\n", encoding="utf-8")
    with pytest.raises(SeedError, match="has no site in 香川県"):
        select_seeds([], seed_list, "香川県")


def test_an_address_in_another_encoding_is_refused_by_name():
    with pytest.raises(SeedError, match="not in this terminal's encoding"):
        select_seeds(["http://a.example/\udc8d\udcd5"], None, None)


def test_nothing_named_is_nothing_crawled():
    assert select_seeds([], None, None) == []
