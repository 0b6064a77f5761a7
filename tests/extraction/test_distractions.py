"""The other days on a page: of posting, of ticket sales, of neighbouring pages and of other business."""

import pytest

from tests.extraction.reading import days_and_names, read

DETAILS = "<dl><dt>日時</dt><dd>2027年5月8日(土) 14:00</dd><dt>会場</dt><dd>市民会館</dd></dl>"


@pytest.mark.parametrize(
    "text",
    [
        "<p>来る5月8日（土）午後4時より、中央公園にて開催いたします。</p>",
        '<p><img alt="春の朝市 5月8日(土) 9時～15時"></p>',
        "<p>日にち→5/8(土)</p><p>場所→中央公園</p>",
    ],
)
def test_a_post_is_dated_by_its_text_and_not_by_its_posting(text):
    body = f"<article><h1>春の朝市</h1><p>2027年3月20日</p>{text}</article>"
    assert days_and_names(body, title="春の朝市 | みどり会") == [("2027-05-08", "春の朝市")]


def test_posts_in_a_list_are_dated_by_their_excerpts():
    post = "<div><time>2027.03.20</time><h2>{}</h2><p>{}に開催します。お誘い合わせの…</p></div>"
    body = post.format("春の朝市", "5月8日(土)") + post.format("工作教室", "5月16日(日)")
    assert days_and_names(body) == [("2027-05-08", "春の朝市"), ("2027-05-16", "工作教室")]


@pytest.mark.parametrize(
    "clutter",
    [
        "<p>TICKET e+ 3/20(土)〜</p>",
        '<p><a href="/1">&lt; 5/7 青い夜</a> <a href="/2">5/9 ROCK DAY &gt;</a></p>',
        "<h3>チケット情報</h3><table><tr><th>区分<th>日程<tr><td>会員<td>4月3日(土)<tr><td>一般<td>4月24日(土)</table>",
        "<h3>フィード</h3><p>参加の申込</p><p>2027/03/20 10:12</p>",
    ],
)
def test_sales_pagers_and_timestamps_give_no_day(clutter):
    body = f"<div><h2>夜光虫 vol.8</h2><p>2027.05.08 SAT</p><p>START 19:00</p>{clutter}</div>"
    assert days_and_names(body) == [("2027-05-08", "夜光虫 vol.8")]


@pytest.mark.parametrize(
    "beside",
    [
        '<h2>関連イベント</h2><ul><li><a href="/1">6/5(土) 初夏の音楽会</a><li><a href="/2">6/12(土) 陶芸教室</a></ul>',
        "<h2>コメント</h2><ol><li><b>山田</b> 2027年3月2日 10:15<li><b>佐藤</b> 2027年3月4日 20:30</ol>",
        "<h2>略年譜</h2><ul><li>1927年5月3日 長野へ転居<li>1955年10月1日 初の個展<li>1998年2月8日 回顧展</ul>",
    ],
)
def test_lists_beside_one_event_are_not_the_pages(beside):
    body = f"<div><h2>春のリサイタル</h2>{DETAILS}</div>{beside}"
    assert days_and_names(body) == [("2027-05-08", "春のリサイタル")]


def test_a_days_programme_is_part_of_its_event():
    rows = "<tr><td>5月7日(金)<td>13:00<td>前日受付<tr><td>5月8日(土)<td>17:00<td>表彰式"
    body = f"<h1>緑川マラソン</h1>{DETAILS}<h2>スケジュール</h2><table>{rows}</table>"
    assert days_and_names(body, title="緑川マラソン | 緑川市") == [("2027-05-08", "緑川マラソン")]


def test_a_programme_is_in_its_events_year():
    body = (
        "<p>第17回シンポジウム</p><p>日時：2023年8月30日～31日</p>"
        "<div><p>8月30日</p><p>11:30 運営委員会</p><p>8月31日</p><p>9:00 招待講演</p></div>"
    )
    assert {record.start_date.year for record in read(body)} == {2023}


def test_an_unmarked_footer_gives_no_time_and_a_contact_no_venue():
    body = (
        "<div><h1>市民文化祭</h1><p>日時：2027年5月8日(土)</p>"
        "<h2>このページに関するお問い合わせ</h2><p>市役所本庁舎3階</p></div>"
        "<div><dl><dt>開館時間</dt><dd>9:30〜17:00</dd></dl></div>"
    )
    (record,) = read(body, title="市民文化祭 | 緑川市")
    assert (record.start_time, record.venue) == (None, None)


@pytest.mark.parametrize(
    "title", ["会計年度任用職員の募集", "計画案の意見募集", "入試日程", "市長選挙の期日前投票", "プールの利用休止"]
)
def test_other_business_with_a_day_and_a_place_is_no_event(title):
    assert read(f"<h1>{title}</h1>{DETAILS}", title=f"{title} | 緑川市") == []


def test_a_performers_broadcasts_are_left_out():
    item = "<li><p>{}</p><p>{}</p><h3>{}</h3></li>"
    body = item.format("2027.04.10", "LIVE", "春のワンマン") + item.format("2027.04.12", "RADIO", "夜の音楽会")
    assert days_and_names(f"<ul>{body}</ul>") == [("2027-04-10", "春のワンマン")]


@pytest.mark.parametrize("link", ["≪5/8(土)≫ 春の朝市", "チケット発売中 5/8(土) 春の朝市"])
def test_a_title_that_only_looks_like_a_pager_or_a_sale_keeps_its_day(link):
    body = f'<ul><li><a href="/1">{link}</a><li><a href="/2">5/16(日) 工作教室</a></ul>'
    assert [day for day, _ in days_and_names(body)] == ["2027-05-08", "2027-05-16"]


def test_todays_opening_hours_are_no_event():
    body = (
        "<p>本日4月1日（木）は開館しています 9:00～19:00</p><h2>春の催しいろいろ</h2><ul>"
        '<li><a href="/1">簿記講座</a> 5月8日（土）</li><li><a href="/2">創業セミナー</a> 5月15日（土）</li></ul>'
    )
    assert [name for _, name in days_and_names(body, title="春の催しいろいろ｜商工会")] == ["簿記講座", "創業セミナー"]


@pytest.mark.parametrize(
    "clutter",
    [
        "<div><p>みどり市役所</p><p>月曜日から金曜日 8時30分から17時15分まで</p></div>",
        "<h2>5月の休館日</h2><p>10日（月）、17日（月）</p>",
        "<h2>お車の方へ</h2><p>5月9日（日）18時～22時 大橋は車両通行止めとなります。</p>",
    ],
)
def test_office_hours_closing_days_and_closed_roads_are_no_events(clutter):
    assert days_and_names(f"<h1>春の朝市</h1>{DETAILS}{clutter}") == [("2027-05-08", "春の朝市")]


def test_posts_that_run_back_into_last_year_are_not_coming_events():
    posts = {"3月30日": "キャンプ場の開設期間について", "6月2日": "村民マラソン大会", "5月11日": "散策マップ"}
    body = "".join(f"<dt>{day}</dt><dd>{title}</dd>" for day, title in posts.items())
    assert read(f"<dl>{body}</dl>", title="みどり村") == []


def test_a_notice_among_events_is_left_out():
    rows = {"2027.05.08": "春の音楽会", "2027.05.15": "工作教室", "2027.03.20": "営業時間変更のお知らせ"}
    body = "".join(f"<li><p>{day}</p><h3>{title}</h3></li>" for day, title in rows.items())
    assert [name for _, name in days_and_names(f"<h1>イベント</h1><ul>{body}</ul>")] == ["春の音楽会", "工作教室"]


@pytest.mark.parametrize("title", ["マイナンバーカード休日窓口", "システム停止のお知らせ", "クマの目撃情報"])
def test_a_notice_with_a_day_and_a_place_is_no_event(title):
    assert read(f"<h1>{title}</h1>{DETAILS}", title=f"{title} | みどり市") == []
