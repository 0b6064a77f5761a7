from extraction.parsing import parse_html
from extraction.tree_method import tree_blocks

MENU = "<ul><li><a>ホーム</a><li><a>交通</a><li><a>連絡先</a></ul>"


def blocks(html):
    return tree_blocks(parse_html(html, "https://example.jp/"))


def card(name, extra=""):
    return f"<div><h3><a>{name}</a></h3><dl><dt>日時<dd> 5月3日\n10時<dt>会場<dd>公園</dl>{extra}</div>"


def names(html):
    return [block[0] for block in blocks(html)]


def test_the_group_with_the_most_tags_wins_over_a_longer_menu():
    assert blocks(f"{MENU}<main>{card('朝市')}と{card('夏祭り')}</main>") == [
        ("朝市", "日時", "5月3日 10時", "会場", "公園"),
        ("夏祭り", "日時", "5月3日 10時", "会場", "公園"),
    ]


def test_one_added_tag_is_tolerated():
    assert names(card("朝市") + card("夏祭り", "<p>雨天中止</p>")) == ["朝市", "夏祭り"]


def test_a_sibling_of_the_same_size_and_another_structure_is_left_out():
    advert = "<div><p><b>広告</b></p><ul><li>一<li>二<li>三<li>四</ul></div>"
    assert names(card("朝市") + advert + card("夏祭り")) == ["朝市", "夏祭り"]


def test_a_sibling_within_the_distance_but_not_the_size_tolerance_is_left_out():
    assert names("<p><b>朝市</b></p><p>注意</p><p><b>夏祭り</b></p>") == ["朝市", "夏祭り"]


def test_scripts_and_spans_are_no_blocks_and_a_script_is_no_text():
    html = "<span>新着</span>" * 9 + "<script>a</script>" * 9 + "<p>朝市<script>b</script>開催<p>夏祭り"
    assert blocks(html) == [("朝市", "開催"), ("夏祭り",)]


def test_a_page_without_repetition_has_no_blocks():
    assert blocks("") == blocks("<p>朝市") == []


def test_blocks_deeper_than_the_stack():
    assert blocks(("<div>" * 2000 + "朝市" + "</div>" * 2000) * 2) == [("朝市",), ("朝市",)]
