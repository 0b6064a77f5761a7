"""An account as plain text. Its length has a bound, however many regions and records the page has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from moyooshi.inspection.account import Account, TracedRecord
from moyooshi.inspection.judgements import Judgement
from moyooshi.inspection.origins import FIELDS
from moyooshi.inspection.phrasing import quoted, ranges

_WORD = re.compile(r"「[^」]*」+|\S+")
_WIDTH = 79
_LABEL_WIDTH = 11
# With these, the longest explanation is a few screens. The coloured page holds the rest.
_MOST_REGIONS, _MOST_SOURCES = 8, 5


def explanation(account: Account) -> Iterator[str]:
    """Lines that are safe to print on a terminal."""
    for sentence in (account.summary, *account.advice):
        yield from _wrapped(sentence.split())
    by_weight = sorted(account.judgements, key=lambda x: (-len(x.records), -len(x.finding.drafts)))
    for judgement in sorted(by_weight[:_MOST_REGIONS], key=lambda x: x.number):
        yield ""
        yield from _region(judgement)
    if others := by_weight[_MOST_REGIONS:]:
        yield from ("", "Smaller regions (--format html shows each)")
        yield from _in_brief(others)
    if account.records:
        yield from ("", "Where the fields came from, by record number")
        yield from _fields(account.records)


def _region(judgement: Judgement) -> Iterator[str]:
    yield from _wrapped(f"Region {judgement.number}, {judgement.outcome}: {judgement.reason}".split(), hang=2)
    yield from _entry("layout", judgement.contents.split())
    yield from _entry("where", _words(judgement.where))
    yield from _entry("first", _words(judgement.opening))
    if judgement.finding.drafts:
        for label, in_favour in (("for", True), ("against", False)):
            if weights := judgement.weights(in_favour=in_favour):
                yield from _entry(label, [*(f"{weight}," for weight in weights[:-1]), weights[-1]])
        yield from _entry("sum", [f"{judgement.finding.verdict.score:+.1f}"])
    if judgement.records:
        yield from _entry("records", ranges(judgement.records).split())


def _in_brief(judgements: list[Judgement]) -> Iterator[str]:
    alike = defaultdict(list)
    for judgement in judgements:
        alike[f"{judgement.outcome}: {judgement.reason}"].append(judgement.number)
    for fate, numbers in _commonest(alike, "with other reasons"):
        yield from _wrapped(f"{ranges(numbers)} {fate}".split(), "  ", hang=4)


def _fields(records: list[TracedRecord]) -> Iterator[str]:
    sources: dict[str, dict[str, list[int]]] = {field: defaultdict(list) for field in FIELDS}
    examples: dict[tuple[str, str], str] = {}
    for traced in records:
        for origin in traced.origins:
            sources[origin.field][origin.source].append(traced.number)
            examples.setdefault((origin.field, origin.source), origin.words)
    for field in FIELDS:
        for place, (source, numbers) in enumerate(_commonest(sources[field], "other sources; see --format html")):
            words = [*f"#{ranges(numbers)}:".split(), *_words(source)]
            if example := examples.get((field, source)):
                words.append(f"{'→' if len(numbers) == 1 else 'e.g.'} {quoted(example)}")
            yield from _entry("" if place else field, words, hang=2)


def _commonest(groups: dict[str, list[int]], rest_label: str) -> list[tuple[str, list[int]]]:
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    if len(ranked) <= _MOST_SOURCES + 1:
        return ranked
    return [*ranked[:_MOST_SOURCES], (rest_label, [n for _, numbers in ranked[_MOST_SOURCES:] for n in numbers])]


def _words(text: str) -> list[str]:
    """A quotation is one word, so that it stays on one line."""
    return _WORD.findall(text)


def _entry(label: str, words: Iterable[str], hang: int = 0) -> Iterator[str]:
    return _wrapped(words, f"  {label}".ljust(_LABEL_WIDTH), _LABEL_WIDTH + hang)


def _wrapped(words: Iterable[str], opening: str = "", hang: int = 0) -> Iterator[str]:
    """Unlike textwrap, this counts a Japanese letter as two columns."""
    line, gap = opening, ""
    for word in words:
        if gap and cell_len(f"{line} {word}") > _WIDTH:
            yield line
            line, gap = " " * hang, ""
        line, gap = line + gap + word, " "
    yield line
