"""Cuts one element's children into records: each a child, or a run of children with no wrapper. Linear in them."""

from collections import Counter
from unicodedata import category

from extraction.dates import Kind
from extraction.page import HEADED, TEXT
from extraction.shares import mean, most
from extraction.step1_parse.emphasis import is_emphasised
from extraction.step1_parse.lines import Dating, Field, Line
from extraction.step3_propose.blocks import NO_NAME, Block, Layout, best_name, gives_curtain_time, is_day_label
from extraction.step3_propose.siblings import Sibling
from extraction.step5_label.cues import CUED_NAME, NAME_THRESHOLD
from extraction.step5_label.pieces import pieces_of

# A title stands within this many siblings of its date, and each sibling between them counts a little against it.
_TITLE_REACH = 8
_COST_OF_DISTANCE = 0.3
# A sibling's title is among its first lines.
_TITLE_LINES = 6
# A title by its place alone may be this weak. Where the others are headings, one that is not must be this strong.
_WEAK_TITLE, _STRONG_TITLE = NAME_THRESHOLD - 1, NAME_THRESHOLD + 2
# A record with no name counts as this in an average, so that a few empty days do not outweigh the rest.
_UNNAMED = -1.0
# Titles outside the dated siblings must beat those inside by this much.
_COST_OF_LEAVING = 0.3
# A date with a caption, or in a body of text, follows its title. That adds to titles before, and takes from others.
_BONUS_BEFORE_CAPTION, _COST_AFTER_CAPTION = 0.5, 1.0
# A date, with a few badges, may be a label before its title.
_LINES_OF_A_LABEL = 5
# Titles that stand out more than their dates open their records.
_BONUS_FOR_STANDING_OUT = 0.8
# Where the days open theirs, a title before a day is the last record's.
_COST_UNDER_OPENING_DAYS = 1.0
# A day with no month mostly heads its events, as in a calendar.
_COST_BEFORE_DAY = 0.3
# 「10月の予定」 says little beside its month.
_MONTH_HEADING_LINES, _MONTH_HEADING_REST = 2, 8
# Tags that hold a whole record, so that an undated one beside a dated one is another record and not its sequel.
_RECORD_TAGS = ("li", "article", "section", "tr", "td", "table", "dl", "a")


def cut_records(siblings: list[Sibling], leading: list[int]) -> tuple[Layout, list[Block]]:
    """`leading` gives the places of the siblings whose dates stand alike, so that each may lead a record."""
    anchors = [anchor for place in leading if (anchor := siblings[place].anchor)]
    own = mean([max(best_name(siblings[place].lines), _UNNAMED) for place in leading])
    are_days = most([is_day_label(anchor) for anchor in anchors])
    may_follow = not are_days or all(line.month_shift is None and line.block.label == "p" for line in anchors)
    if may_follow and _titles_come_first(siblings, leading, anchors, own, _COST_BEFORE_DAY * are_days):
        return Layout.TITLE_FIRST, _from_titles(siblings)
    is_whole = own >= NAME_THRESHOLD or (are_days and siblings[leading[0]].tag in _RECORD_TAGS)
    is_wrapped = is_whole and most([len(siblings[place].lines) > 1 for place in leading])
    if is_wrapped and most([not _is_sequel(siblings, place + 1, place) for place in leading]):
        return Layout.SIBLINGS, [block for place in leading for block in _shows_from(siblings, place)]
    return Layout.DATE_FIRST, _from_dates(siblings, leading)


def _shows_from(siblings: list[Sibling], place: int) -> list[Block]:
    """A dated sibling, and the day's second show: built like it, with a curtain time and no day."""
    first = _block(siblings[place : place + 1])
    if place + 1 == len(siblings) or (second := siblings[place + 1]).anchor or second.is_taken:
        return [first]
    is_alike = second.tag == siblings[place].tag and first.anchor.is_all_date and not first.anchor.has_time
    is_undated = is_alike and all(x.kind is Kind.TIME for line in second.lines for x in line.date_mentions)
    are_shows = is_undated and any(x.has_time for x in first.lines) and any(map(gives_curtain_time, second.lines))
    if are_shows and best_name(second.lines) >= CUED_NAME:
        return [first, Block(second.nodes, second.lines, first.anchor, [first.anchor])]
    return [first]


def _titles_come_first(
    siblings: list[Sibling], leading: list[int], anchors: list[Line], own: float, handicap: float
) -> bool:
    """`own` is how well the dated siblings name themselves."""
    titles = [_title_near(siblings, place, -1) for place in leading]
    are_fields = most([_gives_name_as_field(siblings[place]) for _, place in titles])  # Fields come in any order.
    captioned = most([anchor.dating is Dating.CAPTIONED for anchor in anchors]) and not are_fields
    titles_are_headings = most(
        [siblings[place].heading_rank is not None for score, place in titles if score > _UNNAMED]
    )
    follow = captioned or (titles_are_headings and most([_is_body(siblings[place]) for place in leading]))
    before = _strength(siblings, titles, 0) + _BONUS_BEFORE_CAPTION * follow
    if before <= max(own + _COST_OF_LEAVING, NAME_THRESHOLD):
        return False
    sequels = [_title_near(siblings, place, 1) for place in leading]
    above, below = ([siblings[place] for score, place in side if score > _UNNAMED] for side in (titles, sequels))
    days = [siblings[place] for place in leading]
    rivals = max(sum(map(_stands_out, below)), sum(map(_stands_out, days)))
    before += _BONUS_FOR_STANDING_OUT * max(sum(map(_stands_out, above)) - rivals, 0) / len(leading)
    before -= _COST_UNDER_OPENING_DAYS * _open_their_records(days, above, below)
    return before - handicap > _strength(siblings, sequels, -1) - _COST_AFTER_CAPTION * follow


def _open_their_records(days: list[Sibling], above: list[Sibling], below: list[Sibling]) -> bool:
    """Days do if each has hours and a title under it, or if they alone have bullets or are headings."""
    if len(below) == len(days) and all(sibling.lines[0].has_time for sibling in below):
        return True
    if all(map(_is_bulleted, days)) and not any(map(_is_bulleted, above)):
        return True
    return all(day.heading_rank for day in days) and not most([_stands_out(title) for title in above])


def _is_body(sibling: Sibling) -> bool:
    """It says other things before it gives its date, as the text under a heading does."""
    first = sibling.lines[0]
    return first is not sibling.anchor and (first.text.endswith(("。", "！")) or len(sibling.lines) > _LINES_OF_A_LABEL)


def _stands_out(sibling: Sibling) -> bool:
    first = sibling.lines[0]
    return bool(first.node.marks & HEADED) or _is_bulleted(sibling) or is_emphasised(first.node)


def _is_bulleted(sibling: Sibling) -> bool:
    """By any symbol, such as ◆ or 🎸."""
    return category(sibling.lines[0].text[0]) == "So"


def _gives_name_as_field(sibling: Sibling) -> bool:
    parts = sibling.lines[0].parts
    return parts is not None and parts[0].field is Field.NAME


def _is_month_heading(sibling: Sibling) -> bool:
    first = sibling.lines[0]
    if not first.phrase or first.dating >= Dating.PLAIN or first.text[-1] == "。":
        return False
    mention = first.phrase.mentions[0]
    rest = len(first.text) - (mention.end - mention.start)
    is_short = len(sibling.lines) <= _MONTH_HEADING_LINES and rest <= _MONTH_HEADING_REST
    return is_short and mention.kind in (Kind.MONTH, Kind.YEAR)


def _title_score(sibling: Sibling) -> float:
    return NO_NAME if _is_month_heading(sibling) else best_name(sibling.lines, _TITLE_LINES)


def _title_near(siblings: list[Sibling], place: int, step: int) -> tuple[float, int]:
    """The best title on one side of a dated sibling, short of the next one, and its place."""
    best = NO_NAME, place
    for distance in range(1, _TITLE_REACH + 1):
        other = place + step * distance
        if not 0 <= other < len(siblings) or siblings[other].anchor or siblings[other].is_taken:
            break
        parted = siblings[max(other, other - step)].follows_gap
        if parted and best[0] >= NAME_THRESHOLD:
            break
        score = _title_score(siblings[other]) - _COST_OF_DISTANCE * (distance - 1) - parted
        if score > best[0]:
            best = score, other
    return best


def _strength(siblings: list[Sibling], titles: list[tuple[float, int]], end: int) -> float:
    """How well one side names the records. At the list's end, a title unlike the others is the list's own heading."""
    scores = [max(score, _UNNAMED) for score, _ in titles]
    kinds = [(*siblings[place].kind, siblings[place].heading_rank) for _, place in titles]
    end_kind = kinds.pop(end)
    if kinds and end_kind != Counter(kinds).most_common(1)[0][0]:
        scores[end] = min(scores[end], 0)
    return mean(scores)


def _block(run: list[Sibling]) -> Block:
    if len(run) == 1 and run[0].anchor:
        return Block(run[0].nodes, run[0].lines, run[0].anchor)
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
    lines = siblings[opener_place].lines
    return (
        len(lines) == 1
        or all(line.is_all_date for line in lines)
        or node.element.get("class") != opener.element.get("class")
    )


def _from_titles(siblings: list[Sibling]) -> list[Block]:
    titles = {place: _title_near(siblings, place, -1) for place, sibling in enumerate(siblings) if sibling.anchor}
    titles = {dated: title for dated, title in titles.items() if title[0] >= _WEAK_TITLE}
    if not titles:
        return []
    usual_rank = Counter(siblings[place].heading_rank for _, place in reversed(titles.values())).most_common(1)[0][0]
    starts = {}
    for dated, (score, place) in titles.items():
        if usual_rank is None or score >= _STRONG_TITLE or siblings[place].heading_rank:
            # The list's own heading may outscore its first title.
            usual = (
                n
                for n in range(place, dated)
                if siblings[n].heading_rank == usual_rank and (usual_rank or _title_score(siblings[n]) >= CUED_NAME)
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
            if (
                named
                and not opener.heading_rank
                and _closes(siblings[stop], siblings[max(start, stop - _TITLE_REACH) : stop])
            ):
                break
            stop += 1
        if stop == limit == start + 1 and _is_date_alone(opener):
            waiting.append(opener)
            continue
        runs.append([*waiting, *siblings[start:stop]])
        waiting = []
    if len(runs) > 2:  # Nothing marks the end of the last record, so it is taken to be no longer than the others.
        del runs[-1][max(map(len, runs[:-1])) + 1 :]
    return [_block(run) for run in runs if any(sibling.anchor for sibling in run)]


def _is_date_alone(sibling: Sibling) -> bool:
    """A calendar's empty day is not: it shares nothing with the next."""
    is_bare = sibling.tag in (TEXT, "p") and not any(map(pieces_of, sibling.lines))
    return is_bare and sibling.anchor is not None and not is_day_label(sibling.anchor)


def _closes(sibling: Sibling, run: list[Sibling]) -> bool:
    """Once a record has its name, a heading belongs to whatever comes next."""
    return sibling.heading_rank is not None and max(best_name(other.lines) for other in run) >= CUED_NAME
