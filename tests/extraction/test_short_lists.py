"""Lists of one or two, where repetition has little to say."""

import pytest

from tests.extraction.reading import days_and_names, read


def test_an_items_own_link_outranks_the_heading_of_its_list():
    item = "<li><a href='/1'>森みどり個展「辿る」</a><p>2027年5月8日(土)から6月6日(日)</p></li>"
    assert days_and_names(f"<div><h3>協賛の展覧会</h3><ul>{item}</ul></div>") == [
        ("2027-05-08", "森みどり個展「辿る」")
    ]


def test_a_term_outranks_the_heading_of_the_next_section():
    body = "<dl><div><dt>夏越の大祓</dt><dd>令和9年6月30日(水) 午後4時より</dd></div></dl><h2>酉の市について</h2>"
    assert days_and_names(f"<div>{body}</div>") == [("2027-06-30", "夏越の大祓")]


def test_the_days_in_a_lists_heading_are_no_events():
    card = "<article><p>5月8日(土) 13:00</p><h2>土器づくり体験</h2></article>"
    body = f"<h1>今週末のイベント（5月8日(土)・5月9日(日)）</h1><p>1件のイベント</p><div>{card}</div>"
    assert [(record.name, len(record.spans)) for record in read(body)] == [("土器づくり体験", 1)]


def test_a_card_may_set_its_details_aside():
    details = "<aside><ul><li>開催日：5/8（土）</li><li>会場：緑百貨店 8階</li></ul></aside>"
    (record,) = read(f"<article><p><a href='/1'>ぬりえ教室</a></p>{details}</article>")
    assert record.venue == "緑百貨店 8階"


def test_plain_words_under_a_day_that_is_a_heading_name_its_event():
    body = "<div><h3>5月8日(土) 開場18:30 開演19:00</h3><p>Green Youth</p></div>"
    assert days_and_names(body) == [("2027-05-08", "Green Youth")]


def test_an_empty_day_takes_no_title_from_the_next():
    body = "<span>5/8(土)</span><p>5/15(土)<br>緑の音楽会<br>OPEN 18:00 START 18:30</p>"
    assert days_and_names(body) == [("2027-05-15", "緑の音楽会")]


def test_a_month_of_mostly_empty_rows_keeps_each_name_on_its_day():
    names = {4: "<a href='/4'>緑の音楽会</a>", 5: "Blue Hour"}
    rows = "".join(f"<tr><th>{n}<br>({'金土日月火水木'[n % 7]})<td>{names.get(n, '')}" for n in range(1, 13))
    assert days_and_names(f"<h2>2027年5月</h2><table>{rows}</table>") == [
        ("2027-05-04", "緑の音楽会"),
        ("2027-05-05", "Blue Hour"),
    ]


def test_the_head_of_a_list_of_two_is_no_title():
    def show(day, name):
        return (
            f"<div class='day'><h3>5月{day}日(土) 19:00</h3></div><div class='body'><p>{name}<br>青空 / 夕凪</p></div>"
        )

    head = "<div class='head'><p>ご案内</p><h2>-May-</h2><p>チケットぴあ</p><p>店頭</p></div>"
    assert days_and_names(f"<div>{head}{show(8, 'Green Youth')}{show(15, 'Room on Fire')}</div>") == [
        ("2027-05-08", "Green Youth"),
        ("2027-05-15", "Room on Fire"),
    ]


def test_a_kind_of_event_alone_keeps_its_row():
    body = "<ul><li>コレクション展（5月7日(金)）</li><li>水引教室（5月13日(木)）</li></ul>"
    assert days_and_names(body) == [("2027-05-07", "コレクション展"), ("2027-05-13", "水引教室")]


def test_two_days_in_a_row_share_the_title_after_them():
    (record,) = read("<div><p>5月8日(土)</p><p>5月9日(日)</p><h3>みどり陶器まつり</h3></div>")
    assert (record.start_date.day, record.end_date.day) == (8, 9)


def test_days_that_are_headings_open_their_records():
    shows = ((8, "Green Youth"), (15, "春の音楽会"), (22, "Blue Hour"))
    body = "".join(f"<h3>5月{day}日(土) 19:00</h3><p>{name}</p>" for day, name in shows)
    found = days_and_names(f"<div><p>緑の森コンサート2027</p>{body}</div>")
    assert found == [(f"2027-05-{day:02}", name) for day, name in shows]


@pytest.mark.parametrize("name", ["はじめての将棋講座", "もちつき大会", "のびのび体操教室", "生け花教室"])
def test_a_name_may_open_like_the_rest_of_a_sentence(name):
    body = f"<ul><li>5月8日(土) 写真展</li><li>5月15日(土) {name}</li></ul>"
    assert days_and_names(body) == [("2027-05-08", "写真展"), ("2027-05-15", name)]


def test_two_halls_of_one_concert_are_no_list():
    body = "<h1>緑楽団 演奏会</h1><ul><li>5月8日(土) 14:00 緑ホール<li>5月9日(日) 14:00 きらら</ul>"
    assert [(record.name, len(record.spans)) for record in read(body, title="緑楽団 演奏会")] == [("緑楽団 演奏会", 2)]


def test_two_lines_of_news_are_no_list():
    assert read("<ul><li>2027.3.20 春の音楽会<li>2027.3.1 会員を募集しています</ul>", title="緑会") == []


def test_a_gallery_talk_after_the_days_is_no_venue():
    body = "<h1>春の写真展</h1><dl><dt>会期<dd>5月8日(土)～16日(日)</dl><p>5月8日(土) ギャラリートーク</p>"
    assert read(body, title="春の写真展 | 緑市")[0].venue is None
