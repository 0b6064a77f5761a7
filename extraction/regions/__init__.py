"""Step 3: propose regions by repetition. Tables go first, then lists, then whatever dates are left."""

from extraction.lines import Dating, Line, Lines
from extraction.outline import Outline
from extraction.regions.blocks import Block, Layout, Region, Trails
from extraction.regions.days import part_day
from extraction.regions.lists import ListFinder
from extraction.regions.rows import table_region
from extraction.regions.singles import lone_regions
from extraction.tables import Table

__all__ = ["Block", "Layout", "Region", "propose_regions"]


def propose_regions(lines: Lines, dated: list[Line], tables: list[Table], outline: Outline) -> list[Region]:
    trails = Trails()
    regions: list[Region] = []
    taken: set[Line] = set()

    def take(found: list[Region]) -> None:
        # Inner regions come first, and an outer record keeps only the lines that they left.
        for region in found:
            for block in region.blocks:
                block.lines = [line for line in block.lines if line not in taken]
            region.blocks = [block for block in region.blocks if block.lines]
            taken.update(line for block in region.blocks for line in (*block.lines, *block.shared))
            region.blocks = [part for block in region.blocks for part in part_day(block, lines, trails)]
            regions.extend([region] if region.blocks else [])

    def left(least: Dating) -> list[Line]:
        return [line for line in dated if line.dating >= least and line not in taken]

    for table in tables:
        region = table_region(table, lines)
        if region and not any(block.anchor in taken for block in region.blocks):
            take([region])
    take(ListFinder(lines, trails, taken).find(left(Dating.PLAIN)))
    alone = lone_regions(left(Dating.PLAIN), lines, outline, taken)
    taken.update(line for region in alone for line in region.blocks[0].lines if _is_firm(region))
    take(
        ListFinder(lines, trails, taken).find([line for line in left(Dating.IN_PASSING) if line.dating < Dating.PLAIN])
    )
    if not any(map(_is_firm, alone)):
        titled = {region.blocks[0].title for region in alone}
        in_prose = lone_regions([x for x in left(Dating.IN_PASSING) if x.dating < Dating.PLAIN], lines, outline, taken)
        alone += [region for region in in_prose if region.blocks[0].title not in titled]
    return sorted([*regions, *alone], key=lambda region: region.blocks[0].anchor.index)


def _is_firm(region: Region) -> bool:
    anchor = region.blocks[0].anchor
    return anchor.dating is Dating.CAPTIONED or any(mention.has_weekday for mention in anchor.mentions)
