"""Whatever the markup, extraction ends without a crash and gives sound records."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.extraction.reading import read

TAGS = ["div", "p", "ul", "li", "table", "tr", "td", "th", "dl", "dt", "dd", "h1", "h2", "h3", "b", "del", "pre", "nav"]
MARKUP = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag}>" for tag in TAGS),
    *(
        "<br>",
        "<hr>",
        "<a href='x'>",
        "</a>",
        "<span class='date'>",
        "</span>",
        "<img alt='5月8日'>",
        "<img alt='日時'>",
    ),
    *("<td rowspan='3'>", "<td colspan='999999999999'>", "<th colspan='0'>", "<time datetime='2027-13-45'>", "</time>"),
    '<script type=\'application/ld+json\'>{"@type":"Event","name":[],"startDate":"0001-01-01T01:00+23:00"}</script>',
    "<tr>" + "".join(f"<th>{day}" for day in "日月火水木金土"),
    "".join(f"<td>{day}" for day in range(1, 32)),
]
WORDS = [
    *(
        "5月8日(土)",
        "2027年5月",
        "8日",
        "3",
        "31",
        "(土)",
        "SAT",
        "2027",
        "5月",
        "～",
        "10:00",
        "毎週水曜",
        "5月上旬",
        "2月30日",
    ),
    *(
        "日時",
        "会場：",
        "名称",
        "月",
        "日",
        "申込",
        "春まつり",
        "公民館",
        "休館日",
        "【中止】",
        "（",
        "）",
        "お知らせ",
        "〃",
        " ",
        "\n",
        "²",
    ),
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKUP) | st.sampled_from(WORDS), min_size=10, max_size=120))
def test_any_soup_of_tags_and_dates_gives_sound_records(soup):
    for record in read("".join(soup)):
        assert record.name and record.schedule and record.when
        assert all(first <= last for first, last in record.spans if first and last)
