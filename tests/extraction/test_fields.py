from datetime import date, time

import pytest

from extraction.doubts import Doubt
from tests.extraction.reading import card, read


def test_table_headers_give_every_field():
    first, _ = read("""<table>
        <tr><th>講座名</th><th>日時</th><th>会場</th><th>参加費</th><th>申込方法</th><th>申込締切</th><th>問い合わせ</th></tr>
        <tr><td><a href="1.html#top">陶芸入門</a></td><td>5月8日(土) 10:00～12:00</td><td>中央公民館（本町1-2-3）</td>
            <td>500円</td><td>電話</td><td>4月30日(金)</td><td>生涯学習課</td></tr>
        <tr><td>水彩画</td><td>5月9日(日)</td><td>西公民館</td><td>無料</td><td>不要</td><td></td><td>西公民館</td></tr>
    </table>""")
    assert (first.name, first.spans) == ("陶芸入門", [(date(2027, 5, 8), date(2027, 5, 8))])
    assert (first.start_time, first.end_time, first.when) == (time(10), time(12), "5月8日(土) 10:00～12:00")
    assert (first.venue, first.address) == ("中央公民館", "本町1-2-3")
    assert (first.fee, first.booking, first.contact) == ("500円", "電話 申込締切 4月30日(金)", "生涯学習課")
    assert first.url == "https://town.example.jp/event/1.html"


@pytest.mark.parametrize(
    "captions",
    [
        "<p>会場：中央公園</p><p>料金：300円</p><p>問合せ：観光協会</p>",
        "<p>【会場】中央公園【料金】300円【問合せ】観光協会</p>",
        "<p>会場：中央公園　料金：300円　問合せ：観光協会</p>",
        "<p>■場　所　中央公園<br>■費　用　300円<br>■問い合わせ　観光協会</p>",
        "<dl><dt>ところ</dt><dd>中央公園</dd><dt>参加費</dt><dd>300円</dd><dt>お問い合わせ先</dt><dd>観光協会</dd></dl>",
        "<h4>開催場所</h4><p>中央公園</p><h4>入場料</h4><p>300円</p><h4>連絡先</h4><p>観光協会</p>",
        "<p><b>会場</b>中央公園</p><p><b>料金</b>300円</p><p><b>問合せ</b>観光協会</p>",
        "<p><img alt='会場'>中央公園</p><p><img alt='料金'>300円</p><p><img alt='問合せ'>観光協会</p>",
        "<table><tr><th>会場</th><td>中央公園</td><th>料金</th><td>300円</td></tr><tr><th>問合せ</th><td>観光協会</td></tr></table>",
    ],
)
def test_captions_are_read_however_they_are_written(captions):
    record = card(more=captions)
    assert (record.name, record.venue, record.fee, record.contact) == ("春の音楽会", "中央公園", "300円", "観光協会")


@pytest.mark.parametrize(
    "title",
    [
        "【満員御礼】春の音楽会",
        "●春の音楽会（外部リンク）",
        "<span class='new'>NEW</span>春の音楽会",
        "春の音楽会を開催します",
    ],
)
def test_a_name_loses_its_badges(title):
    assert card(title).name == "春の音楽会"


@pytest.mark.parametrize(
    "title",
    ["令和9年度 春の音楽会", "5月のおはなし会", "第2回 ＡＢＣ英語教室（初級）", "New Year Concert", "1日体験教室"],
)
def test_a_name_stays_as_written(title):
    assert card(title).name == title


@pytest.mark.parametrize(
    ("name", "more", "status"),
    [
        ("【中止】春の音楽会", "", "cancelled"),
        ("春の音楽会", "<p>※荒天により中止</p>", "cancelled"),
        ("春の音楽会（延期）", "", "postponed"),
        ("春の音楽会", "<p>雨天中止</p>", "scheduled"),
        ("春の音楽会", "<p>（雨天の場合は中止します）</p>", "scheduled"),
        ("春の音楽会", "<p>雨天時：中止</p>", "scheduled"),
        ("春の音楽会", "<p>天候により中止となることがあります。</p>", "scheduled"),
    ],
)
def test_only_a_plain_statement_calls_an_event_off(name, more, status):
    record = card(name, more=more)
    assert (record.name, record.status) == ("春の音楽会", status)


@pytest.mark.parametrize(
    "when",
    [
        "<del>5月1日(土)</del> 5月8日(土)",
        "5月<s>1日(土)</s>8日(土)",
        "<del>5月1日(土)</del><br>5月8日(土)",
        "<span>5</span>月<span>8</span>日<span>(土)</span>",
        "<time datetime='2027-05-08'>今度の土曜</time>",
        "<img alt='5月8日(土)'>",
        "申込締切：4月20日(火)<br>開催日：5月8日(土)",
        "5月8日(土)<br>予備日 5月9日(日)",
        "5月8日(土)<br>※雨天時は<br>5月9日(日)",
    ],
)
def test_the_events_own_day_is_found(when):
    assert card(when=when).spans == [(date(2027, 5, 8), date(2027, 5, 8))]


def test_the_curtain_time_is_the_start_and_office_hours_are_not():
    assert card(when="5月8日(土)", more="<p>開場：13:30</p><p>開演：14:00</p>").start_time == time(14)
    assert card(when="5月8日(土)", more="<p>問合せ：文化課（9:00～17:00）</p>").start_time is None


def test_each_day_keeps_its_own_time():
    sessions = card(when="5月8日(土) 18:00開演<br>5月9日(日) 14:00開演").schedule.sessions
    assert [(session.first.day, session.start_time.hour) for session in sessions] == [(8, 18), (9, 14)]


def test_a_vague_day_is_checked_and_keeps_the_pages_words():
    record = card(when="5月上旬")
    assert (record.when, record.check) == ("5月上旬", Doubt.VAGUE_DAY)


def test_the_sites_own_hall_is_the_venue_and_completes_a_room():
    assert card(title="イベント｜若葉市立図書館").venue == "若葉市立図書館"
    assert (
        card(more="<p>場所：2階 視聴覚室</p>", title="イベント｜若葉市立図書館").venue == "若葉市立図書館 2階 視聴覚室"
    )
    assert card(more="<p>場所：中央公園</p>", title="イベント｜若葉市立図書館").venue == "中央公園"


@pytest.mark.parametrize(
    "href", ["javascript:alert(1)", "mailto:a@example.jp", "#more", "http://[", "file:///etc/passwd"]
)
def test_only_another_web_page_is_an_events_own_page(href):
    assert card(f"<a href='{href}'>春の音楽会</a>").url is None


def test_a_bare_district_takes_its_name_from_the_heading():
    records = read(
        "<h2>各地区のまつり</h2><h3>若葉地区</h3><p>とき 8月1日(日)</p><p>ところ 若葉小学校</p>"
        "<h3>青葉地区</h3><p>とき 8月8日(日)</p><p>ところ 青葉公園</p>"
    )
    assert [record.name for record in records] == ["若葉地区のまつり", "青葉地区のまつり"]


def test_columns_of_first_and_last_days_make_a_run():
    first, _ = read(
        "<table><tr><th>催事名</th><th>開始日</th><th>終了日</th></tr>"
        "<tr><td>住宅フェア</td><td>2027/05/08</td><td>2027/05/10</td></tr>"
        "<tr><td>食の博覧会</td><td>2027/05/14</td><td>2027/05/16</td></tr></table>"
    )
    assert first.spans == [(date(2027, 5, 8), date(2027, 5, 10))]


def test_a_column_for_each_hall_gives_the_venue():
    records = read(
        "<h2>2027年5月</h2><table><tr><th>日</th><th>大ホール</th><th>小ホール</th></tr>"
        "<tr><td>1日(土)</td><td>定期演奏会<br>開演14:00</td><td>ピアノ発表会<br>開演10:00</td></tr>"
        "<tr><td>2日(日)</td><td>貸切</td><td>落語の会<br>開演13:00</td></tr></table>"
    )
    assert [record.venue for record in records] == ["大ホール", "小ホール", "小ホール"]


def test_a_club_before_a_title_is_no_second_event():
    shows = ("5.8(sat)", "「夜の音 vol.3」"), ("5.22(sat)", "「月夜 vol.4」")
    body = "".join(f"<div><p>2027.{day}</p><p>ガレージ</p><p>{name}</p><p>start 18:30</p></div>" for day, name in shows)
    assert [record.name for record in read(body)] == [name for _, name in shows]


@pytest.mark.parametrize(
    "more",
    [
        "<p>〇場所　中央公民館</p>",
        "<dl><dt>Place 会場</dt><dd>中央公民館</dd></dl>",
        "<p>要申込 場所 中央公民館 対象 どなたでも</p>",
        "<p>［中央公民館］</p>",
        "<p>【東京】中央公民館</p>",
        "<p>東京・中央公民館</p>",
        "<h4>開催場所</h4><table><tr><th>名称<td>中央公民館<tr><th>住所<td>本町2-2</table>",
        "<p>一、場所　中央公民館</p>",
        "<p>[場]中央公民館 [対]どなたでも</p>",
        "<p>▽定員 20人▽場所 中央公民館</p>",
        "<p>定員／20人 ところ／中央公民館</p>",
        "<p>集合：中央公民館</p>",
        "<div><span>主催</span><span>中央公民館</span><span>発売中</span></div>",
        "<p>会場：中央公民館　℡0265-00-7777</p>",
        "<p>会場：中央公民館（緑駅3分）</p>",
    ],
)
def test_a_venue_in_loose_words(more):
    assert card(more=more).venue == "中央公民館"


def test_an_icon_font_may_mark_the_venue():
    assert card(more='<p><span class="material-icons">location_on</span>きらら</p>').venue == "きらら"


@pytest.mark.parametrize(
    ("when", "last"),
    [
        ("<dl><dt>会期<dd>前期：5月8日（土）～5月16日（日）<br>後期：5月18日（火）～6月13日（日）</dl>", "2027-06-13"),
        ("<h3>1日目 5月8日（土）</h3><p>時間：15時</p><h3>2日目 5月9日（日）</h3><p>時間：10時</p>", "2027-05-09"),
        ("<div><p>5月8日（土）</p></div><div><div>2027年5月8日 - 5月9日</div></div>", "2027-05-09"),
    ],
)
def test_an_event_lasts_to_the_end_of_its_last_part(when, last):
    [record] = read(f"<h1>川の写真展</h1>{when}", title="川の写真展 | みどり市")
    assert (str(record.start_date), str(record.end_date)) == ("2027-05-08", last)


def test_a_card_that_gives_its_day_in_short_and_in_full_is_one_record():
    show = "<li><a href='/{0}'>{1}</a><div><div>5月{0}日</div><div>本町集会所</div></div>"
    show += "<div><div>2027年5月{0}日 17:00</div><div>本町集会所, 本町１丁目</div></div></li>"
    records = read(f"<ul>{show.format(8, '子ども食堂')}{show.format(9, '親の会')}</ul>")
    assert [(record.name, record.start_time.hour) for record in records] == [("子ども食堂", 17), ("親の会", 17)]


def test_a_colon_after_the_doors_only_parts_two_times():
    assert card(when="5月8日(土) 13時半開場：14時00分～").start_time.hour == 14


def test_a_remark_that_ends_in_the_letter_for_day_captions_nothing():
    body = "".join(f"<div>5/{day}(土)</div><div><b>{day}夜ライブ</b></div><div>詳細は後日</div>" for day in (8, 15, 22))
    assert [record.start_date.day for record in read(body)] == [8, 15, 22]


@pytest.mark.parametrize("tail", ["（本町2丁目）", "（定員30名）", " [Google Map]", " アクセスはこちら", "／入場無料"])
def test_a_venue_loses_its_remarks(tail):
    assert card(more=f"<p>会場：中央公民館{tail}</p>").venue == "中央公民館"


def test_a_booking_day_under_an_open_time_ends_no_range():
    record = card(when="5月8日(土) 16:00～<br>4月15日(木)より受付開始")
    assert (str(record.start_date), str(record.end_date)) == ("2027-05-08", "2027-05-08")


def test_a_numbered_caption_is_no_first_of_the_month():
    assert card(when="１ 日 時 令和９年５月８日（土） １３：３０").spans == [(date(2027, 5, 8), date(2027, 5, 8))]


@pytest.mark.parametrize(
    "hours",
    [
        "OP 13:30 / ST 14:00",
        "先行物販 11:00 / 開場 13:30 / 開演 14:00",
        "開館8:00 受付8:30 開会式14:00",
        "13:15 プレトーク 14:00 開演",
        "14:00開演（13:15 ロビー開場）",
    ],
)
def test_what_comes_before_the_start_is_neither_start_nor_venue(hours):
    record = card(when="5月8日(土)", more=f"<p>{hours}</p>")
    assert (record.start_time, record.venue) == (time(14), None)


def test_a_yearly_rule_keeps_the_day_that_is_stated_beside_it():
    record = card(when="日時：毎年5月第2土曜日（2027年5月8日）")
    assert (record.start_date, record.rrule) == (date(2027, 5, 8), "FREQ=YEARLY;BYMONTH=5;BYDAY=2SA")


@pytest.mark.parametrize(
    ("when", "day"),
    [
        ("<span>10月3</span><span>1日(日)</span>", date(2027, 10, 31)),
        ("<span>1</span><span>0月3日(日)</span>", date(2027, 10, 3)),
        ("<span>202</span><span>8年5月8日</span>", date(2028, 5, 8)),
    ],
)
def test_a_number_that_an_editor_cut_in_two_is_read_whole(when, day):
    assert card(when=when).start_date == day


@pytest.mark.parametrize(
    "more",
    [
        "<p>場所：大ホール 午後1時30分開場 午後2時開演</p>",
        "<p>場所：大ホール 開場 13:30 開演 14:00</p>",
        "<p>場所：大ホール ①14:00 ②16:00</p>",
        "<dl><dt>利用施設<dd>大ホール 14時〜16時</dl>",
        "<p>■場 所：大ホール</p><p><span>OPEN</span> 13:30<span>START</span> 14:00</p>",
        "<p>大ホール</p><p>09:30 | 投票する</p><p>14:00から</p>",
    ],
)
def test_hours_and_a_venue_side_by_side_are_told_apart(more):
    record = card(when="2027年5月8日(土)", more=more)
    assert (record.venue, record.start_time) == ("大ホール", time(14))


@pytest.mark.parametrize("venue", ["展示ホールA", "研修室", "帝釈寺／小野原"])
def test_a_place_may_hold_an_events_word_or_end_in_its_district(venue):
    assert card(more=f"<p>{venue}</p>").venue == venue


def test_a_card_that_is_one_link_has_captions():
    link = "<li><a href='/{0}'><p>{0}</p><dl><dt>日程<dd>5月{1}日<dt>時間<dd>10:00<dt>場所<dd>ソラ</dl></a></li>"
    records = read(f"<ul>{link.format('大抽選会', 8)}{link.format('ヒーローショー', 9)}</ul>")
    assert [(x.name, x.start_time, x.venue) for x in records] == [
        ("大抽選会", time(10), "ソラ"),
        ("ヒーローショー", time(10), "ソラ"),
    ]


@pytest.mark.parametrize("rest", [" ■講師 原田 […]", " 申込は4月24日から", " 満席となりました。", "（観覧無料）"])
def test_a_venue_ends_where_an_excerpt_runs_on(rest):
    assert card(more=f"<p>場所：市民ホール{rest}</p>").venue == "市民ホール"


def test_a_paragraph_of_no_width_does_not_part_a_caption_from_its_value():
    assert card(more="<p>会場</p><p>&#8203;</p><p>ソラ</p>").venue == "ソラ"


@pytest.mark.parametrize("name", ["<b>春の</b>&#8203;<b>音楽会</b>", "春の&#8203;音楽会", "&#8203;春の音楽会&#8203;"])
def test_a_zero_width_space_is_no_part_of_a_name(name):
    assert card(name).name == "春の音楽会"


def test_a_run_whose_days_each_have_hours_starts_at_the_first_days():
    record = card(when="5月7日(金)～5月8日(土) 7日(金)開場17:30 開演18:30 8日(土)開場16:00 開演17:00")
    assert record.start_time == time(18, 30)


@pytest.mark.parametrize(
    ("more", "venue"),
    [
        ("<p>祝典の音楽／P.スパーク</p>", None),
        ("<p>会場：Googleマップで開く</p>", None),
        ("<p>会場：緑神社(PDF形式, 210KB)</p>", "緑神社"),
        ("<p>場所は緑福祉センター</p>", "緑福祉センター"),
    ],
)
def test_a_composer_a_map_and_a_file_are_no_part_of_a_venue(more, venue):
    assert card(more=more).venue == venue


@pytest.mark.parametrize(
    ("more", "venue"),
    [
        ("<p>緑文化会館</p><p>【場所】小ホール</p>", "緑文化会館 小ホール"),
        ("<p>場所／緑図書館 1階会議室 定 員 ／ 20人</p>", "緑図書館 1階会議室"),
        ("<p>こども未来館 4階科学体験ひろば</p>", "こども未来館 4階科学体験ひろば"),
    ],
)
def test_a_venue_is_whole_and_no_more(more, venue):
    assert card(more=more).venue == venue


def test_the_wording_tells_the_doors_from_the_start():
    assert card(when="日時：5月8日(土) 開場：13時 開演：13時30分").when == "5月8日(土) 開場 13時 開演 13時30分"


@pytest.mark.parametrize("caption", ["◆場　所◆　", "■会場■"])
def test_a_caption_may_stand_between_symbols(caption):
    assert card(more=f"<p>{caption}きらら</p>").venue == "きらら"
