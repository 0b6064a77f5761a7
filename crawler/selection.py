"""Which sites a crawl is asked for."""

import os
from collections.abc import Sequence
from dataclasses import replace

from crawler.links.scope import requestable
from seeds.addresses import clean_address
from seeds.errors import SeedError
from seeds.lists import Seed, read_seed_list, shipped_seeds
from seeds.municipalities import governments
from seeds.prefectures import prefecture_named


def select_seeds(urls: Sequence[str], seed_list: str | os.PathLike[str] | None, prefecture: str | None) -> list[Seed]:
    """A prefecture alone picks from the shipped list. Otherwise it filters the user's, and labels sites without one.

    Nothing named gives no seeds.
    """
    prefecture = prefecture_named(prefecture) if prefecture else None
    if not urls and seed_list is None:
        seeds = shipped_seeds(prefecture) if prefecture else []
        if prefecture and not seeds:
            raise SeedError(f"the list that comes with moyooshi has no site in {prefecture}; name some yourself")
        return seeds

    listed = {seed.url: seed for seed in read_seed_list(seed_list)} if seed_list is not None else {}
    chosen = {url: listed.get(url, Seed(url)) for url in map(crawlable_address, urls)}
    chosen |= {url: seed for url, seed in listed.items() if not prefecture or seed.prefecture in (None, prefecture)}
    if not chosen:
        raise SeedError(f"the seed list {seed_list} has no site in {prefecture}")
    return [replace(seed, prefecture=seed.prefecture or prefecture) for seed in chosen.values()]


def shipped_sites(prefecture: str | None = None) -> list[Seed]:
    """The shipped listings and every government's home page, of one prefecture or of all."""
    homes = [
        Seed(clean_address(url), municipality or area, area, municipality or None, "government")
        for _, area, municipality, url in governments()
        if prefecture in (None, area)
    ]
    return shipped_seeds(prefecture) + homes


def crawlable_address(text: str) -> str:
    address = clean_address(text)
    if requestable(address) is None:
        raise SeedError(f"{address[:200]!a} cannot be requested: it is too long, or not in this terminal's encoding")
    return address
