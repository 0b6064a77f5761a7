import random
import re
from collections import Counter

from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.template import Slot, find_template


def template_of(*pages):
    return find_template([build_page(parse_html(html, "https://example.jp/")) for html in pages])


def test_shared_text_is_fixed_and_the_rest_fills_slots_named_by_place():
    found = template_of(
        "<p>青葉町</p><h1>朝市</h1><p>5月3日</p><p>野菜を<b>安く</b>売ります</p><p>雨天決行</p><p>電話：0000</p>",
        "<p>青葉町</p><h1><a>夏祭り</a></h1><p>8月1日</p><p>踊ります</p><p>電話：0000</p>",
    )
    assert found.parts == ["青葉町", Slot("h1"), Slot("date"), Slot("p"), "電話： 0000"]
    assert found.values == [
        {"h1": "朝市", "date": "5月3日", "p": "野菜を安く売ります\n雨天決行"},
        {"h1": "夏祭り", "date": "8月1日", "p": "踊ります"},
    ]


def test_captions_name_their_slots_however_they_are_marked_up_ordered_or_left_out():
    found = template_of(
        "<dl><dt>日時<dd>5月3日<dt>会場<dd>公園<br>南口<dt>講師<dd>青葉 花</dl>",
        "<table><tr><th>会場<td>駅前<tr><th>■日時<td>8月1日</table>",
        "<p>日時：9月2日<br><b>会場</b> 川原</p>",
    )
    assert found.values == [
        {"日時": "5月3日", "会場": "公園\n南口", "text": "講師\n青葉 花"},
        {"日時": "8月1日", "会場": "駅前"},
        {"日時": "9月2日", "会場": "川原"},
    ]


def test_an_unclosed_tag_does_not_shift_the_slots():
    layout = "<div><h1>{}</h1>{}<dl><dt>会場<dd>{}</dl><p>青葉町役場</p>"
    found = template_of(layout.format("朝市", "</div>", "公園"), layout.format("夏祭り", "<div>", "駅前"))
    assert found.values == [{"h1": "朝市", "会場": "公園"}, {"h1": "夏祭り", "会場": "駅前"}]


def test_a_list_of_uneven_length_is_not_cut_at_words_that_its_entries_share():
    entry = "<h2>{}</h2><p>入場無料</p>"
    found = template_of(entry.format("朝市") + entry.format("夜市"), entry.format("夏祭り"))
    assert list(found.values[0].values()) == ["朝市\n入場無料\n夜市\n入場無料"]


def test_corresponding_containers_divide_a_gap():
    layout = "<div><p>上</p><p>中</p>{}</div>{}<p>下</p>"
    found = template_of(layout.format("<p>内</p>", ""), layout.format("", "<p>外</p>"))
    assert found.values == [{"text": "内"}, {"text 2": "外"}]


def test_every_word_of_every_page_is_fixed_or_in_one_slot():
    marks = ["<div>", "</div>", "<p>", "<b>", "</b>", "<br>", "<dl><dt>", "<dd>", "</dl>", "<h2>", "</h2>", "<li>"]
    for seed in range(300):
        chance = random.Random(seed)
        # The digit keeps a word from being taken for a caption, and the length from being a term or a heading.
        base = [f"{chance.choice(marks)} word{chance.randrange(15):016} " for _ in range(14)]
        pages = ["".join(piece for piece in base if chance.random() < 0.85) for _ in range(3)]
        found = template_of(*pages)
        fixed = [part for part in found.parts if isinstance(part, str)]
        for html, values in zip(pages, found.values, strict=True):
            assert Counter(" ".join([*fixed, *values.values()]).split()) == Counter(re.findall(r"word\d+", html))


def test_pages_deeper_than_the_stack():
    found = template_of(*("<div>青葉町" * 2000 + f"<h1>{name}</h1>" for name in ("朝市", "夏祭り")))
    assert found.values == [{"h1": "朝市"}, {"h1": "夏祭り"}]
