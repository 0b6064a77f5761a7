"""Step 3: propose regions by repetition. Tables go first, then lists, then whatever dates are left."""

from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step1_parse.outline import Outline
from extraction.step1_parse.tables import Table
from extraction.step3_propose.blocks import Block, Layout, Region, Trails
from extraction.step3_propose.days import part_days
from extraction.step3_propose.lists import ListFinder
from extraction.step3_propose.rows import table_regions
from extraction.step3_propose.singles import lone_regions

__all__ = ["Block", "Layout", "Region", "propose_regions"]


def propose_regions(lines: Lines, dated: list[Line], tables: list[Table], outline: Outline) -> list[Region]:
    trails = Trails()
    lists: dict[tuple[int, bool], Region] = {}
    taken: set[Line] = set()

    def take(found: list[Region]) -> None:
        # Inner regions come first, and an outer record keeps only the lines that they left.
        for region in found:
            for block in region.blocks:
                block.lines = [line for line in block.lines if line not in taken]
            region.blocks = [block for block in region.blocks if block.lines]
            taken.update(line for block in region.blocks for line in (*block.lines, *block.shared))
            if region.blocks:
                # A calendar's weeks and a year's months are one list, however they are wrapped.
                first = region.blocks[0]
                kind = trails.of(first.anchor), outline.is_under_news(first.lines[0])
                if (same := lists.setdefault(kind, region)) is not region:
                    same.blocks += region.blocks

    def left(*datings: Dating) -> list[Line]:
        return [line for line in dated if line.dating in datings and line not in taken]

    for region in table_regions(tables, lines):
        if not any(block.anchor in taken for block in region.blocks):
            take([region])
    take(ListFinder(lines, trails, taken).find(left(Dating.PLAIN, Dating.CAPTIONED)))
    alone = lone_regions(left(Dating.PLAIN, Dating.CAPTIONED), lines, outline, taken)
    taken.update(line for region in alone if _is_firm(region) for line in region.blocks[0].lines)
    in_passing = left(Dating.IN_PASSING)
    # A few sentences with dates are one announcement's text. It takes more to make a list.
    take(ListFinder(lines, trails, taken).find(in_passing if len(in_passing) > 3 or not alone else []))
    if not any(map(_is_firm, alone)):
        in_prose = lone_regions(left(Dating.IN_PASSING), lines, outline, taken)
        retold = {region.blocks[0].title for region in in_prose if _is_firm(region)}
        alone = [region for region in alone if region.blocks[0].title not in retold]
        titled = {region.blocks[0].title for region in alone}
        alone += [region for region in in_prose if region.blocks[0].title not in titled]
    for region in lists.values():
        blocks = [block for block in region.blocks if not _is_empty_day(block)]
        region.blocks = part_days(sorted(blocks, key=lambda block: block.anchor.index), lines, trails)
    regions = [region for region in (*lists.values(), *alone) if region.blocks]
    return sorted(regions, key=lambda region: region.blocks[0].anchor.index)


def _is_firm(region: Region) -> bool:
    anchor = region.blocks[0].anchor
    return anchor.dating is Dating.CAPTIONED or any(mention.has_weekday for mention in anchor.mentions)


def _is_empty_day(block: Block) -> bool:
    return block.anchor.month_shift is not None and all(line.is_all_date for line in block.lines)
