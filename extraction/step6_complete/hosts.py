"""The building that a record is in without saying so: its column's, its heading's, or the one whose site this is."""

import re
from dataclasses import replace

from extraction import lexicon
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Block
from extraction.step6_complete.venues import Venue, is_room

_BRANCH = re.compile(r"本館|\S{1,12}(?:分館|分室|図書室)")
_NO_ONE_BUILDING = re.compile(r"[ の・]|^各|^(?:[大中小]|コンサート|レンタル|イベント|多目的|音楽|ライブ)?ホール")
# A longer text that ends in 図書館 is a slogan.
_LONGEST_NAME = 20
# A branch heads its events, or heads the months that do.
_HEADINGS_READ = 2


class Hosts:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._of_site = next(filter(_is_building, outline.site_names), None)
        self._headings = {line for line in outline.headings if line.block.label != "h1" and _is_building(line.text)}
        others = (
            (line, line.text.lstrip(f"{lexicon.BULLETS} ")) for line in outline.headings if line not in self._headings
        )
        self._rooms = {line: name for line, name in others if _names_room(name)}

    def placed(self, venue: Venue | None, block: Block, name: str, column: str) -> Venue | None:
        """The host for a record with no venue, and the host's name before a mere room. `column` heads its title."""
        if venue is None and column and _names_hall(column):
            venue = Venue(column, None, "its column's header")
        if venue is None and self._rooms and block.title is None:
            over = self._outline.headings_over(block.lines[0])[:_HEADINGS_READ]
            room = next((heading for heading in over if heading in self._rooms), None)
            venue = Venue(self._rooms[room], None, "a heading above", heading=room) if room else None
        if venue and not is_room(venue.name):
            return venue
        host = self._host(block, name)
        if host and venue:
            return replace(venue, name=f"{host.name} {venue.name.removeprefix('当館')}".strip())
        return venue or host

    def _host(self, block: Block, name: str) -> Venue | None:
        if block.title is None and (branch := self._branch(block)):
            return branch
        if self._of_site:
            return Venue(self._of_site, None, "the site's name")
        first, _, rest = name.partition(" ")  # On a city's calendar, 「歴史博物館 企画展」 is at that museum.
        return Venue(first, None, "the title") if rest and _is_building(first) else None

    def _branch(self, block: Block) -> Venue | None:
        first = block.lines[0]
        if first.caption and _is_building(first.caption):
            return Venue(first.caption, None, "its column's header")
        for heading in self._outline.headings_over(first)[:_HEADINGS_READ] if self._headings else ():
            if heading in self._headings:
                return Venue(heading.text, None, "a heading above", heading=heading)
        return None


def _names_room(text: str) -> bool:
    return text.endswith(("ホール", "室")) and not text.endswith("教室") and is_room(text)


def _names_hall(column: str) -> bool:
    return bool(lexicon.PLACE_ENDING.search(column)) and not column.endswith("スクール") and not _is_building(column)


def _is_building(text: str) -> bool:
    named = (len(text) <= _LONGEST_NAME and lexicon.HOST_FACILITY.search(text)) or _BRANCH.fullmatch(text)
    return bool(named) and not _NO_ONE_BUILDING.search(text)
