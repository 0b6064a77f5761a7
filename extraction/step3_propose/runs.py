"""Cuts one element's children into records: each a child, or a run of children with no wrapper. Linear in them."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from extraction.dates import Kind
from extraction.page import HEADED, HEADING_TAGS, INLINE_TAGS, TEXT, Node
from extraction.step1_parse.lines import Dating, Line, Lines
from extraction.step3_propose.blocks import NO_NAME, Block, Layout, best_name
from extraction.step5_label.cues import NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of

# A title stands within this many siblings of its date, and each sibling between them counts a little against it.
_TITLE_REACH = 8
_COST_OF_DISTANCE = 0.3
# Tags that hold a whole record, so that an undated one beside a dated one is another record and not its sequel.
_RECORD_TAGS = ("li", "article", "section", "tr", "td", "table", "dl", "a")


@dataclass(slots=True, eq=False)
class Sibling:
    """A child, or the children that share a line."""

    nodes: list[Node]
    lines: list[Line]
    follows_gap: bool  # A rule or an empty line stands before it.
    anchor: Line | None = None
    is_taken: bool = False  # It belongs to a region further in.

    @property
    def tag(self) -> str:
        label = self.nodes[0].label
        return TEXT if label in INLINE_TAGS and len(self.lines) == 1 else label

    @property
    def heading_rank(self) -> str | None:
        first = self.lines[0]
        if len(self.lines) > 3 or not first.node.marks & HEADED or first.is_caption:
            return None
        label = first.block.label
        return label if label in HEADING_TAGS else "h6"


def siblings_of(container: Node, lines: Lines) -> list[Sibling]:
    siblings: list[Sibling] = []
    breaks = 0
    stop = -1
    for child in container.children:
        span = lines.span(child)
        if not span:
            breaks += 2 if child.label in ("hr", "p") else child.label == "br"
        elif span.start < stop:
            siblings[-1].nodes.append(child)
            siblings[-1].lines += lines.all[stop : span.stop]
        else:
            siblings.append(Sibling([child], lines.all[span.start : span.stop], follows_gap=breaks >= 2))
        if span:
            breaks, stop = 0, span.stop
    return siblings


def cut_records(siblings: list[Sibling], leading: list[int]) -> tuple[Layout, list[Block]]:
    """`leading` gives the places of the siblings whose dates stand alike, so that each may lead a record."""
    own = fmean(max(best_name(siblings[place].lines), -1) for place in leading)
    before = [_title_near(siblings, place, -1) for place in leading]
    after = [_title_near(siblings, place, 1) for place in leading]
    named_before, named_after = _strength(siblings, before, 0), _strength(siblings, after, -1)
    anchors = [anchor for place in leading if (anchor := siblings[place].anchor)]
    captioned = fmean(anchor.dating is Dating.CAPTIONED for anchor in anchors) > 0.5
    is_day_label = fmean(map(_is_day_label, anchors)) > 0.5
    wrapped = fmean(len(siblings[place].lines) > 1 for place in leading) > 0.5
    if not is_day_label and named_before + 0.5 * captioned > max(own + 0.3, named_after - captioned, NAME_THRESHOLD):
        return Layout.TITLE_FIRST, _from_titles(siblings)
    whole = own >= NAME_THRESHOLD or (is_day_label and siblings[leading[0]].tag in _RECORD_TAGS)
    followed = fmean(_is_sequel(siblings, place + 1, place) for place in leading) >= 0.5
    if whole and wrapped and not followed:
        return Layout.SIBLINGS, [_block(siblings[place : place + 1]) for place in leading]
    return Layout.DATE_FIRST, _from_dates(siblings, leading)


def _is_day_label(line: Line) -> bool:
    return line.phrase is not None and line.phrase.mentions[0].kind is Kind.BARE_DAY


def _is_month_heading(sibling: Sibling) -> bool:
    first = sibling.lines[0]
    if len(sibling.lines) > 2 or first.text[-1] == "。" or not first.phrase or first.dating >= Dating.PLAIN:
        return False
    mention = first.phrase.mentions[0]
    return mention.kind in (Kind.MONTH, Kind.YEAR) and len(first.text) - (mention.end - mention.start) <= 8


def _title_score(sibling: Sibling) -> float:
    if _is_month_heading(sibling):
        return NO_NAME
    return max((piece.as_name for line in sibling.lines[:6] for piece in pieces_of(line)), default=NO_NAME)


def _title_near(siblings: list[Sibling], place: int, step: int) -> tuple[float, int]:
    """The best title on one side of a dated sibling, short of the next one, and its place."""
    best = NO_NAME, place
    for distance in range(1, _TITLE_REACH + 1):
        other = place + step * distance
        if not 0 <= other < len(siblings) or siblings[other].anchor or siblings[other].is_taken:
            break
        if siblings[max(other, other - step)].follows_gap and best[0] >= NAME_THRESHOLD - 1:
            break
        parted = siblings[max(other, other - step)].follows_gap
        score = _title_score(siblings[other]) - _COST_OF_DISTANCE * (distance - 1) - parted
        if score > best[0]:
            best = score, other
    return best


def _strength(siblings: list[Sibling], titles: list[tuple[float, int]], end: int) -> float:
    """How well one side names the records. At the list's end, a title unlike the others is the list's own heading."""
    scores = [max(score, -1) for score, _ in titles]
    kinds = [(siblings[place].tag, siblings[place].heading_rank) for _, place in titles]
    end_kind = kinds.pop(end)
    if kinds and end_kind != Counter(kinds).most_common(1)[0][0]:
        scores[end] = min(scores[end], 0)
    return fmean(scores)


def _block(run: list[Sibling]) -> Block:
    anchor = max((sibling.anchor for sibling in run if sibling.anchor), key=lambda line: line.dating)
    nodes = [node for sibling in run for node in sibling.nodes]
    return Block(nodes, [line for sibling in run for line in sibling.lines], anchor)


def _ends_record(sibling: Sibling, opener: Sibling) -> bool:
    if sibling.is_taken or _is_month_heading(sibling):
        return True
    rank, opening_rank = sibling.heading_rank, opener.heading_rank
    return rank is not None and opening_rank is not None and rank <= opening_rank


def _is_sequel(siblings: list[Sibling], place: int, opener_place: int) -> bool:
    if place >= len(siblings) or siblings[place].anchor or _ends_record(siblings[place], siblings[opener_place]):
        return False
    node, opener = siblings[place].nodes[0], siblings[opener_place].nodes[0]
    if node.label != opener.label:
        return True
    if node.label == "tr":
        return len(node.children) != len(opener.children) or len(node.children) == 1
    if node.label in _RECORD_TAGS or (siblings[place].lines[0].dating and pieces_of(siblings[opener_place].lines[0])):
        return False
    return len(siblings[opener_place].lines) == 1 or node.element.get("class") != opener.element.get("class")


def _from_titles(siblings: list[Sibling]) -> list[Block]:
    titles = {place: _title_near(siblings, place, -1) for place, sibling in enumerate(siblings) if sibling.anchor}
    titles = {dated: title for dated, title in titles.items() if title[0] >= NAME_THRESHOLD - 1}
    if not titles:
        return []
    usual_rank = Counter(siblings[place].heading_rank for _, place in reversed(titles.values())).most_common(1)[0][0]
    starts = {}
    for dated, (score, place) in titles.items():
        if usual_rank is None or score >= NAME_THRESHOLD + 2 or siblings[place].heading_rank:
            # The list's own heading may outscore its first title.
            usual = (
                n
                for n in range(place, dated)
                if siblings[n].heading_rank == usual_rank
                and (usual_rank or _title_score(siblings[n]) >= NAME_THRESHOLD + 1)
            )
            starts[next(usual, place)] = dated
    blocks = []
    for (start, dated), limit in zip(starts.items(), [*list(starts)[1:], len(siblings)], strict=False):
        stop = dated + 1
        while stop < limit and not _ends_record(siblings[stop], siblings[start]):
            if not siblings[start].heading_rank and (siblings[stop].follows_gap or siblings[stop].heading_rank):
                break
            stop += 1
        blocks.append(_block(siblings[start:stop]))
    return blocks


def _from_dates(siblings: list[Sibling], leading: list[int]) -> list[Block]:
    runs: list[list[Sibling]] = []
    waiting: list[Sibling] = []  # Dates in a row, which share the name that follows them.
    for start, limit in zip(leading, [*leading[1:], len(siblings)], strict=True):
        opener = siblings[start]
        stop = start + 1
        while stop < limit and (siblings[stop].anchor or _is_sequel(siblings, stop, start)):
            named = stop > start + 1 or not all(line.is_all_date for line in opener.lines)
            if named and not opener.heading_rank and _closes(siblings[stop], siblings[start:stop][-_TITLE_REACH:]):
                break
            stop += 1
        if stop == limit == start + 1 and opener.tag in (TEXT, "p") and not any(map(pieces_of, opener.lines)):  # noqa: SIM102
            if opener.anchor and not _is_day_label(opener.anchor):
                waiting.append(opener)
                continue
        runs.append([*waiting, *siblings[start:stop]])
        waiting = []
    if len(runs) > 2:  # Nothing marks the end of the last record, so it is taken to be no longer than the others.
        del runs[-1][max(map(len, runs[:-1])) + 1 :]
    return [_block(run) for run in runs if any(sibling.anchor for sibling in run)]


def _closes(sibling: Sibling, run: list[Sibling]) -> bool:
    """Once a record has its name, a heading belongs to whatever comes next."""
    return sibling.heading_rank is not None and max(best_name(other.lines) for other in run) >= NAME_THRESHOLD + 1
