"""Step 3: propose regions by repetition. Tables go first, then lists, then whatever dates are left."""

from extraction.page import HEADED
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step1_parse.outline import Outline
from extraction.step1_parse.tables import Table
from extraction.step3_propose.blocks import Block, Layout, Region, Trails
from extraction.step3_propose.day_views import day_views
from extraction.step3_propose.days import part_days
from extraction.step3_propose.lists import ListFinder
from extraction.step3_propose.preambles import share_preamble
from extraction.step3_propose.rows import table_regions
from extraction.step3_propose.singles import lone_regions

__all__ = ["Block", "Layout", "Region", "propose_regions"]


# A few sentences with dates are one announcement's text. It takes more than these to make a list beside it.
_DATES_OF_ONE_TEXT = 3


def propose_regions(lines: Lines, dated: list[Line], tables: list[Table], outline: Outline) -> list[Region]:
    lists = _Lists(outline)
    taken = lists.taken

    def left(*datings: Dating) -> list[Line]:
        return [line for line in dated if line.dating in datings and line not in taken]

    for region in table_regions(tables, lines):
        if not any(block.anchor in taken for block in region.blocks):
            lists.take([region])
    lists.take(ListFinder(lines, lists.trails, taken).find(left(Dating.PLAIN, Dating.CAPTIONED)))
    lists.take(ListFinder(lines, lists.trails, taken).find(_leads(left(Dating.PLAIN, Dating.IN_PASSING), lines)))
    lists.take(day_views(left(Dating.PLAIN), lines))
    alone = lone_regions(left(Dating.PLAIN, Dating.CAPTIONED), lines, outline, taken)
    taken.update(line for region in alone if _is_firm(region) for line in region.blocks[0].lines)
    in_passing = left(Dating.IN_PASSING)
    if len(in_passing) > _DATES_OF_ONE_TEXT or not alone:
        lists.take(ListFinder(lines, lists.trails, taken).find(in_passing))
    if not any(map(_is_firm, alone)):
        alone = _one_to_a_title(alone, lone_regions(left(Dating.IN_PASSING), lines, outline, taken))
    regions = [region for region in (*lists.finished(lines), *alone) if region.blocks]
    return sorted(regions, key=lambda region: region.blocks[0].anchor.index)


class _Lists:
    """The lists found so far. A calendar's weeks and a year's months are one list, however they are wrapped."""

    def __init__(self, outline: Outline) -> None:
        self.trails = Trails()
        self.taken: set[Line] = set()
        self._outline = outline
        self._by_kind: dict[tuple[int, bool], Region] = {}

    def take(self, regions: list[Region]) -> None:
        """Inner regions come first, and an outer record keeps only the lines that they left."""
        for region in regions:
            for block in region.blocks:
                block.lines = [line for line in block.lines if line not in self.taken]
            region.blocks = [block for block in region.blocks if block.lines]
            for block in region.blocks:
                self.taken.update(block.lines, block.shared)
            if region.blocks:
                first = region.blocks[0]
                kind = self.trails.of(first.anchor), self._outline.is_under_news(first.lines[0])
                if (same := self._by_kind.setdefault(kind, region)) is not region:
                    same.blocks += region.blocks

    def finished(self, lines: Lines) -> list[Region]:
        for region in self._by_kind.values():
            blocks = [block for block in region.blocks if not _is_empty_day(block)]
            region.blocks = part_days(sorted(blocks, key=lambda block: block.anchor.index), lines, self.trails)
            if region.blocks:
                share_preamble(region.blocks, lines, self.taken)
        return list(self._by_kind.values())


def _leads(dated: list[Line], lines: Lines) -> list[Line]:
    """The sentences with a day that each follow a heading, if several do. How plainly each gives it is chance."""
    sentences = [line for line in dated if line.has_weekday and line.text.endswith("。") and line.field is None]
    leads = [line for line in sentences if lines.all[line.index - 1].node.marks & HEADED]
    return leads if len(leads) >= _DATES_OF_ONE_TEXT else []


def _one_to_a_title(plain: list[Region], in_prose: list[Region]) -> list[Region]:
    """A bare date by a title is the day of posting, if a sentence gives that title a firmer one."""
    retold = {region.blocks[0].title for region in in_prose if _is_firm(region)}
    plain = [region for region in plain if region.blocks[0].title not in retold]
    titled = {region.blocks[0].title for region in plain}
    return plain + [region for region in in_prose if region.blocks[0].title not in titled]


def _is_firm(region: Region) -> bool:
    anchor = region.blocks[0].anchor
    return anchor.dating is Dating.CAPTIONED or any(mention.has_weekday for mention in anchor.mentions)


def _is_empty_day(block: Block) -> bool:
    return block.anchor.month_shift is not None and all(line.is_all_date for line in block.lines)
