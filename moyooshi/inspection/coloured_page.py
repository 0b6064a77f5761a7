"""An account as one HTML file. It is built from the page's text alone: no tag, attribute or address is carried over."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from extraction.page import HEADED, STRUCK
from extraction.step1_parse.lines import Line
from moyooshi.inspection.account import Account, TracedRecord
from moyooshi.inspection.judgements import Judgement
from moyooshi.inspection.origins import FIELDS
from moyooshi.inspection.phrasing import printable, ranges
from storage.japanese import word_days

_MARKED_FIELDS = [field for field in FIELDS if field not in ("url", "status")]
_Mark = tuple[int, int, str]


class _LeftOut(NamedTuple):
    region: int
    reason: str


_Owner = TracedRecord | _LeftOut | None


def coloured_page(account: Account) -> Iterator[str]:
    style = files(__package__).joinpath("coloured_page.css").read_text("utf-8")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    title = _text(account.title or "A page with no title")
    yield (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>moyooshi: {title}</title>\n<style>{style}</style>\n</head>\n<body>\n"
        f'<h1 lang="ja">{title}</h1>\n'
    )
    yield from (f"<p>{_text(sentence)}</p>\n" for sentence in (account.summary, *account.advice))
    owners = _owners(account)
    if account.judgements:
        yield "<h2>Regions</h2>\n<table>\n<tr><th>Region<th>Outcome<th>Where<th>For<th>Against<th>Sum</tr>\n"
        shown = {_anchor(owner) for owner in owners if owner} | set(map(_anchor, account.records))
        yield from (_region_row(judgement, shown) for judgement in account.judgements)
        yield "</table>\n"
    legend = " ".join(f'<mark class="{field}" data-field="{field}">見本</mark>' for field in _MARKED_FIELDS)
    yield (
        f'<h2>The page\'s text</h2>\n<div class="legend">{legend}<br><span class="record">a record</span> '
        '<span class="dropped">dropped or left out</span> <span class="plain">in no record</span></div>\n'
    )
    yield from _sections(account, owners)
    yield "</body>\n</html>\n"


def _text(words: str) -> str:
    return escape(printable(words))


def _region_row(judgement: Judgement, shown: set[str]) -> str:
    anchor = f"record-{judgement.records[0]}" if judgement.records else f"region-{judgement.number}"
    records = f"<br>Records: {ranges(judgement.records)}" if judgement.records else ""
    is_weighed = bool(judgement.finding.drafts)
    cells = (
        f'<a href="#{anchor}">{judgement.number}</a>' if anchor in shown else str(judgement.number),
        f"<b>{judgement.outcome}</b>: {_text(judgement.reason)}{records}",
        f"{_text(judgement.contents)}<br>{_text(judgement.where)}",
        *("<br>".join(map(_text, judgement.weights(in_favour=side))) if is_weighed else "" for side in (True, False)),
        f"{judgement.finding.verdict.score:+.1f}" if is_weighed else "",
    )
    return f"<tr>{''.join(f'<td>{cell}' for cell in cells)}</tr>\n"


def _anchor(owner: TracedRecord | _LeftOut) -> str:
    return f"record-{owner.number}" if isinstance(owner, TracedRecord) else f"region-{owner.region}"


def _owners(account: Account) -> list[_Owner]:
    """For each line, the record that holds it, or else the region that left it out. An inner block beats an outer."""
    claims: list[tuple[list[Line], _Owner]] = [(x.draft.block.lines, x) for x in account.records if x.draft]
    for judgement in account.judgements:
        for block, reason in judgement.left_out():
            shared = [] if judgement.records else block.shared
            claims.append(([*shared, *block.lines], _LeftOut(judgement.number, reason)))
    owners: list[_Owner] = [None] * len(account.lines)
    for lines, owner in sorted(claims, key=lambda claim: (isinstance(claim[1], TracedRecord), -len(claim[0]))):
        for line in lines:
            owners[line.index] = owner
    return owners


def _sections(account: Account, owners: list[_Owner]) -> Iterator[str]:
    marks: dict[int, set[_Mark]] = defaultdict(set)
    for origin in (origin for traced in account.records for origin in traced.origins):
        for line, start, end in origin.stretches:
            marks[line.index].add((start, end, origin.field))
    begun = set()
    for owner, lines in groupby(account.lines, lambda line: owners[line.index]):
        text = "\n".join(_line(line, marks.get(line.index, set())) for line in lines)
        anchor = _anchor(owner) if owner else ""
        yield _section(owner, f'<div lang="ja">{text}</div>', is_first=anchor not in begun)
        begun.add(anchor)
    yield from (_section(traced, "", is_first=True) for traced in account.records if _anchor(traced) not in begun)


def _section(owner: _Owner, text: str, *, is_first: bool) -> str:
    if owner is None:
        return f'<section class="plain">{text}</section>\n'
    anchor = f' id="{_anchor(owner)}"' if is_first else ""
    if isinstance(owner, _LeftOut):
        return (
            f'<section class="dropped"{anchor}><h3>Region {owner.region}, {_text(owner.reason)}</h3>{text}</section>\n'
        )
    if not is_first:
        return f'<section class="record"><h3>Record {owner.number}, continued</h3>{text}</section>\n'
    rows = "".join(
        f'<tr><th>{origin.field}<td lang="ja">{_text(origin.words)}<td>{_text(origin.source)}</tr>'
        for origin in owner.origins
    )
    return (
        f'<section class="record"{anchor}><h3>Record {owner.number}: <span lang="ja">{_headline(owner)}</span></h3>'
        f"{text}<details{'' if text else ' open'}><summary>Where its fields came from</summary>"
        f"<table>{rows}</table></details></section>\n"
    )


def _headline(traced: TracedRecord) -> str:
    record = traced.record
    days = word_days(*record.spans[0]) + " ほか" * (len(record.spans) > 1) if record.spans else record.when
    return _text(" ".join(filter(None, (days, record.name, record.check and f"【要確認: {record.check}】"))))


def _line(line: Line, marks: set[_Mark]) -> str:
    """Where stretches overlap, the shorter one shows. A heading that gave both is marked as the month."""
    fields = [""] * len(line.text)
    for start, end, field in sorted(marks, key=lambda mark: (mark[0] - mark[1], -FIELDS.index(mark[2]))):
        fields[start:end] = [field] * len(fields[start:end])
    pieces, start = [], 0
    for field, run in groupby(fields):
        end = start + len(list(run))
        words = _text(line.text[start:end])
        is_marked = field and any(map(str.isalnum, line.text[start:end]))  # A bracket left over needs no label.
        pieces.append(f'<mark class="{field}" data-field="{field}">{words}</mark>' if is_marked else words)
        start = end
    looks = {"heading": line.node.marks & HEADED, "struck": line.node.marks & STRUCK, "picture": line.is_picture}
    classes = " ".join(look for look, applies in looks.items() if applies)
    return f'<p class="{classes}">{"".join(pieces)}</p>' if classes else f"<p>{''.join(pieces)}</p>"
