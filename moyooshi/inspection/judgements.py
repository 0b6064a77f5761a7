"""What became of each region, and why."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from extraction.page import TEXT, Node
from extraction.reading import PageReading
from extraction.step1_parse.outline import Outline
from extraction.step3_propose import Block
from extraction.step7_decide.selection import Finding
from moyooshi.inspection.phrasing import counted, quoted, shortened

_NOT_A_RECORD = "no name or day of an event"
# The end of a path tells an element from its neighbours; its start is the same for the whole page.
_PATH_STEPS = 3
# A lighter sign than this is shown by only a few of a region's records, and is no reason to give for its fate.
_TELLING = 0.5


@dataclass(frozen=True, slots=True)
class Judgement:
    number: int
    finding: Finding
    where: str
    # The numbers, from 1, of the page's records that came from this region.
    records: list[int]
    kept_blocks: set[Block]

    @property
    def stands(self) -> bool:
        finding = self.finding
        return bool(finding.drafts) and finding.verdict.lists_events and not finding.overruled

    @property
    def outcome(self) -> str:
        if not self.records:
            return "dropped"
        return "kept" if self.stands else "partly kept"

    @property
    def reason(self) -> str:
        if not self.finding.drafts:
            return "no block has both the name and the day of an event"
        if self.finding.overruled:
            return self.finding.overruled
        if self.stands and self.records:
            return "its signs add up to more than 0"
        if self.stands:
            return f"its events are {' or '.join(sorted(set(self.finding.passed_over.values())))}"
        if self.records:
            return "it is no list of events, but a headline in it announces one"
        # Every region starts below zero, so that handicap tells nothing about this one.
        against = [sign for sign, weight in self.signs(in_favour=False) if sign != "any list" and weight <= -_TELLING]
        return f"the signs are against it ({'; '.join(against[:2])})" if against else "too few signs of events"

    @property
    def contents(self) -> str:
        region, drafts = self.finding.region, self.finding.drafts
        words = [f"{region.layout}: {counted(len(region.blocks), 'block')}"]
        if drafts and (empty := len(region.blocks) - len(drafts)):
            words.append(f"{empty} with {_NOT_A_RECORD}")
        if self.stands:
            words += [f"{count} {reason}" for reason, count in Counter(self.finding.passed_over.values()).items()]
        return ", ".join(words)

    @property
    def opening(self) -> str:
        """Words by which to find the region on the page."""
        if self.finding.drafts:
            record = self.finding.drafts[0].record
            return " ".join(quoted(text) for text in (record.when, record.name) if text)
        return quoted(self.finding.region.blocks[0].anchor.text)

    def left_out(self) -> Iterator[tuple[Block, str]]:
        """The blocks that gave no record, each with the reason."""
        reasons = {draft.block: reason for draft, reason in self.finding.passed_over.items()}
        for block in self.finding.region.blocks:
            if block in self.kept_blocks:
                continue
            if not self.records:
                yield block, f"dropped: {self.reason}"
            elif not self.stands:
                yield block, "left out: it is no list of events, and this announces none"
            elif block in reasons:
                yield block, f"left out: {reasons[block]}"
            elif not all(line.is_all_date for line in block.lines):  # An empty day needs no excuse.
                yield block, f"left out: {_NOT_A_RECORD}"

    def signs(self, *, in_favour: bool) -> list[tuple[str, float]]:
        """Heaviest first."""
        signs = self.finding.verdict.signs.items()
        return sorted((sign for sign in signs if (sign[1] > 0) == in_favour), key=lambda sign: -abs(sign[1]))

    def weights(self, *, in_favour: bool) -> list[str]:
        return [f"{weight:+.1f} {sign}" for sign, weight in self.signs(in_favour=in_favour) if round(weight, 1)]


def judgements_of(reading: PageReading) -> list[Judgement]:
    numbers = {id(draft): number for number, draft in enumerate(reading.kept, 1)}
    judgements = []
    for number, finding in enumerate(reading.findings, 1):
        kept = {numbers[id(draft)]: draft.block for draft in finding.drafts if id(draft) in numbers}
        where = _where(finding, reading.outline)
        judgements.append(Judgement(number, finding, where, list(kept), set(kept.values())))
    return judgements


def _where(finding: Finding, outline: Outline) -> str:
    steps: list[str] = []
    node: Node | None = finding.region.node
    while node and len(steps) < _PATH_STEPS and "body" not in steps:
        if node.label != TEXT:
            steps.append(_selector(node))
        node = node.parent
    headings = outline.headings_over(finding.region.blocks[0].lines[0])
    return " > ".join(reversed(steps)) + (f", under {quoted(headings[0].text)}" if headings else "")


def _selector(node: Node) -> str:
    names = (
        f"{mark}{name}" for mark, key in (("#", "id"), (".", "class")) for name in node.element.get(key, "").split()
    )
    return shortened(node.label + next(names, ""), 28)
