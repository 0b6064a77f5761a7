import random
from itertools import count

import pytest

from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.trees.alignment import align


def slots_of(records):
    """Aligns records given as HTML, and returns each record's texts with their slots."""
    page = build_page(parse_html("".join(f"<section>{record}</section>" for record in records), "https://example.jp/"))
    sections = page.root.children[0].children
    return [
        dict(zip([text.text for text in page.texts[section.start : section.end]], slots, strict=True))
        for section, slots in zip(sections, align([section.children for section in sections]), strict=True)
    ]


def columns(records):
    found = {}
    for record in slots_of(records):
        for text, slot in record.items():
            found.setdefault(slot, set()).add(text)
    return {frozenset(texts) for texts in found.values()}


CASES = {
    "equal shapes": (["<h3>夏祭り</h3><p>7月1日</p>", "<h3>朝市</h3><p>8月2日</p>"], "夏祭り 朝市|7月1日 8月2日"),
    "an extra badge": (
        ["<h3>夏祭り</h3><p>7月1日</p>", "<h3><span>新着</span>朝市</h3><p>8月2日</p>"],
        "夏祭り 朝市|7月1日 8月2日|新着",
    ),
    "a wrapped title": (
        ["<h3>夏祭り</h3><p>7月1日</p>", "<h3><a><b>朝市</b></a></h3><p>8月2日</p>"],
        "夏祭り 朝市|7月1日 8月2日",
    ),
    "a linked card": (
        ["<h3>夏祭り</h3><p>7月1日</p>", "<a><div><h4>朝市</h4><p>8月2日</p></div></a>"],
        "夏祭り 朝市|7月1日 8月2日",
    ),
    "a missing line, told by class": (
        [
            "<p class=t>夏祭り</p><p class=v>公園</p><p class=f>無料</p>",
            "<p class=t>朝市</p><p class=f><b>百円</b></p>",
        ],
        "夏祭り 朝市|公園|無料 百円",
    ),
    "a missing line, told by caption": (
        ["夏祭り<br>会場：公園<br>料金：無料", "朝市<br>料金：百円"],
        "夏祭り 朝市|会場：公園|料金：無料 料金：百円",
    ),
    "a missing term": (
        ["<dl><dt>会場<dd>公園<dt>料金<dd>無料</dl>", "<dl><dt>料金<dd>百円</dl>"],
        "会場|公園|料金|無料 百円",
    ),
    "an empty cell": (
        ["<table><tr><td>夏祭り<td>公園<td>無料</table>", "<table><tr><td>朝市<td><td><p>百円</p></table>"],
        "夏祭り 朝市|公園|無料 百円",
    ),
    "a cell spanned from above": (
        ["<table><tr><td>1日<td><a>夏祭り</a><td>公園</table>", "<table><tr><td><a>朝市</a><td>駅前</table>"],
        "1日|夏祭り 朝市|公園 駅前",
    ),
    "a picture": (["<h3>夏祭り</h3>", "<img alt=写真><h3>朝市</h3>"], "夏祭り 朝市|写真"),
    "a text in a block of its own": (["<h3>夏祭り</h3>公園", "<h3>朝市</h3><p>駅前</p>"], "夏祭り 朝市|公園 駅前"),
}


@pytest.mark.parametrize("step", [1, -1], ids=["as written", "reversed"])
@pytest.mark.parametrize(("records", "expected"), CASES.values(), ids=CASES)
def test_corresponding_texts_share_a_slot(records, expected, step):
    assert columns(records[::step]) == {frozenset(column.split()) for column in expected.split("|")}


def test_no_records_and_records_without_text():
    assert align([]) == []
    rule, paragraph = build_page(parse_html("<hr><p>朝市", "https://example.jp/")).root.children[0].children
    assert align([[rule], [], [paragraph]]) == [[], [], [0]]


def test_a_part_missing_from_a_long_record_shifts_nothing():
    lines = [f"<p class=c{number}>{number}</p>" for number in range(100)]
    whole, shortened = slots_of(["".join(lines), "".join(lines[:14] + lines[17:60] + lines[61:])])
    assert shortened.items() < whole.items()


def test_records_deeper_than_the_stack_are_aligned():
    opened, closed = "<div>" * 2000, "</div>" * 2000
    assert columns([f"{opened}朝市{closed}", f"{opened}夏祭り<hr>{closed}"]) == {frozenset({"朝市", "夏祭り"})}


def test_whatever_the_markup_no_slot_is_used_twice_in_a_record_and_none_is_skipped():
    for seed in range(300):
        chance = random.Random(seed)
        marks = ["<div>", "</div>", "<p>", "</p>", "<b>", "</b>", "<br>", "<ul><li>", "</ul>", "<hr>"]
        words = (f"語{number} " for number in count())
        records = [
            "".join(chance.choice(marks) + chance.choice(["", next(words)]) for _ in range(chance.randrange(12)))
            for _ in range(5)
        ]
        aligned = slots_of([next(words) + record for record in records])
        assert all(len(set(record.values())) == len(record) for record in aligned)
        used = {slot for record in aligned for slot in record.values()}
        assert used == set(range(len(used)))
