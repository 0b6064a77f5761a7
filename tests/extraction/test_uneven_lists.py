"""Lists whose records are not all built or written alike."""

from datetime import date

import pytest

from tests.extraction.reading import card, days_and_names, read, two_rows


def test_a_day_of_posting_with_no_year_yields_to_the_day_in_its_headline():
    posts = [
        ("3月28日", "【4月18日】春の朝市を開催します"),
        ("3月20日", "健康講座の受講者を募集"),
        ("3月12日", "【5月9日】親子バスツアー"),
        *[(f"3月{day}日", "窓口の移転について") for day in (9, 8, 5, 2, 1)],
    ]
    items = "".join(f"<li><span>{day}</span><span><a href='/'>{title}</a></span></li>" for day, title in posts)
    assert days_and_names(f"<ul>{items}</ul>", title="青葉市") == [
        ("2027-04-18", "春の朝市"),
        ("2027-05-09", "親子バスツアー"),
    ]


def test_a_cards_footer_holds_its_day_of_posting():
    posts = "".join(
        f"<article><h2>{name}</h2><p>{day}10:30から開催します。</p>"
        f"<footer>3月 {n}, 2027 · 1 分 · 事務局の田中</footer></article>"
        for n, name, day in [(9, "こども哲学", "4月11日(日)"), (2, "夜の読書会", "4月4日(日)")]
    )
    assert days_and_names(posts) == [("2027-04-11", "こども哲学"), ("2027-04-04", "夜の読書会")]


def test_a_heading_of_today_with_its_day_below_heads_a_days_view():
    shows = "<li><a href='/1'>13:30開演<br>合唱団 定期演奏会</a></li><li><a href='/2'>14:00開演<br>音楽サロン</a></li>"
    records = read(f"<div><div><h3>本日の公演</h3><p>2027.4.1 木</p></div><div><ul>{shows}</ul></div></div>")
    assert [(x.name, str(x.start_time)) for x in records] == [
        ("合唱団 定期演奏会", "13:30:00"),
        ("音楽サロン", "14:00:00"),
    ]


def test_a_card_that_lists_days_does_not_cut_its_neighbours_in_two():
    cards = [
        ("4/5(月) 野外コンサート", "12:25から"),
        (
            "4/17(土) 合同ライブ",
            "出演は2組です。<br><b>4/17(土) 19:15 弦楽バンド</b><br><b>4/18(日) 17:00 打楽器バンド</b>",
        ),
        ("5/1(土) 入部説明会", "17時から"),
    ]
    records = read("".join(f"<div><div class='head'>{x}</div><div class='body'>{y}</div></div>" for x, y in cards))
    times = {record.name: str(record.start_time) for record in records}
    assert (times["野外コンサート"], times["入部説明会"]) == ("12:25:00", "17:00:00")


def test_a_rule_under_a_title_does_not_part_it_from_its_text():
    posts = "".join(
        f"<div>{name}のお知らせ<span class='date'>(2027/3/2掲載)</span></div><hr>"
        f"<div>{name}を下記のとおり行います。</div>"
        f"<ul><li>日程：{day}<li>場所：みどり荘</ul><hr>"
        for name, day in [("夏合宿", "8月6日(金)"), ("新歓合宿", "5月8日(土)")]
    )
    assert days_and_names(posts) == [("2027-08-06", "夏合宿"), ("2027-05-08", "新歓合宿")]


def test_a_part_of_a_month_after_a_bullet_dates_its_own_row():
    rows = ["9月20日（祝） 敬老の集い", "10月下旬 日帰りバスツアー", "11月14日（日） 防災訓練"]
    assert days_and_names("".join(f"<p>◆{row}</p>" for row in rows)) == [
        ("2027-09-20", "敬老の集い"),
        ("2027-10-21", "日帰りバスツアー"),
        ("2027-11-14", "防災訓練"),
    ]


def test_an_old_row_with_no_year_lies_near_the_row_above():
    rows = "<li><h3>新春コンサート</h3>2025年1月12日(日)<li><h3>秋の演奏会</h3>10月27日(日)"
    assert [(x.start_date, x.check) for x in read(f"<ul>{rows}</ul>")][1] == (date(2024, 10, 27), None)


@pytest.mark.parametrize(
    ("when", "span"),
    [("5/5(水)~/7(金)", (date(2027, 5, 5), date(2027, 5, 7))), ("2027/8月上旬", (date(2027, 8, 1), date(2027, 8, 10)))],
)
def test_a_slash_left_over_from_another_spelling(when, span):
    assert card(when=f"日程：{when}").spans == [span]


@pytest.mark.parametrize(
    ("remark", "venue"),
    [
        ("青葉大学 記念会館", "青葉大学 記念会館"),
        ("市民プラザで行います。", "市民プラザ"),
        ("主催 青葉公民館", None),
        ("雨天は体育館", None),
    ],
)
def test_a_place_among_the_remarks(remark, venue):
    assert two_rows("日程 行事名 備考", f"<td>5月{{}}日<td>{{}}<td>{remark}")[0].venue == venue


def test_a_struck_venue_gives_way_to_the_next():
    assert two_rows("日程 行事名 会場", "<td>5月{}日<td>{}<td><s>東体育館</s><br>西体育館")[0].venue == "西体育館"


@pytest.mark.parametrize("hours", ["18時以降○", "△17時～"])
def test_the_hours_in_which_a_hall_is_free_are_no_start(hours):
    assert two_rows("日程 行事名 個人利用", f"<td>5月{{}}日<td>{{}}<td>{hours}")[0].start_time is None


@pytest.mark.parametrize("venue", ["こども未来館", "青葉神明宮", "青葉市内", "駅前デッキ"])
def test_a_venue_under_its_name_is_no_part_of_it(venue):
    rows = [("5月8日(土)", "第5回「青葉まつり」", venue), ("5月9日(日)", "星空観察会", "中央公園")]
    record = read("".join(f"<p>{'<br>'.join(row)}</p>" for row in rows))[0]
    assert (record.name, record.venue) == rows[0][1:]


@pytest.mark.parametrize(
    "when", ["<span>5</span>月<span>2</span><span>3</span>日(日)", "<b>5月 </b><i>2</i><span>3日(日)</span>"]
)
def test_the_digits_between_month_and_day_are_one_number(when):
    assert card(when=when).spans == [(date(2027, 5, 23), date(2027, 5, 23))]


def test_a_table_may_give_each_record_two_rows():
    rows = [("th", "状況", "講座名", "開催日", "会場")]
    rows += [("td", "受付中", "みそを仕込む", "5/8(土)", "北館"), ("td", "受付前", "古文書を読む", "5/9(日)", "南館")]
    pair = "<tr><{0} rowspan=2>{1}<{0} colspan=2>{2}<tr><{0}>{3}<{0}>{4}"
    records = read(f"<table>{''.join(pair.format(*row) for row in rows)}</table>")
    assert [(x.start_date.day, x.name, x.venue) for x in records] == [
        (8, "みそを仕込む", "北館"),
        (9, "古文書を読む", "南館"),
    ]


def test_a_newsletters_captions_follow_a_sentence():
    record = card(when="小学生対象。日時／5月8日(土)10時 会場／地区センター 費用／200円 申込み／4月11日から")
    assert (record.start_date, record.venue, record.fee) == (date(2027, 5, 8), "地区センター", "200円")


def test_an_outline_may_hold_the_day():
    body = "<h1>公開ワークショップ</h1><h3>概要</h3><p>2027年5月8日(土)13:00</p>"
    assert days_and_names(body, title="方言研究会") == [("2027-05-08", "公開ワークショップ")]


def test_a_link_to_its_map_leaves_a_venue_one():
    assert card(more="<p>市民文化会館（地図）</p>").venue == "市民文化会館"


@pytest.mark.parametrize(
    "title", [("第9回公演", "『終バスは海へ行く』"), ("0歳からのオーケストラ", "～どうぶつの音楽会～")]
)
def test_a_title_in_two_plain_lines(title):
    rows = [(*title, "5月8日(土)"), ("星空観察会", "5月9日(日)")]
    body = "".join(f"<div><div>{'</div><div>'.join(row)}</div></div>" for row in rows)
    assert read(body)[0].name == " ".join(title)


@pytest.mark.parametrize("words", ["研修のためお休み", "舞台保守点検", "午後閉所", "BAR営業"])
def test_a_day_with_nothing_on(words):
    rows = [("8日(土)", "春の音楽会"), ("9日(日)", words), ("15日(土)", "星空観察会")]
    assert len(read("".join(f"<li>5月{day} {name}" for day, name in rows))) == 2


def test_a_heading_keeps_the_body_below_it_though_another_heading_follows_the_last():
    names = ["風船教室", "じゃんけん大会", "お誕生会"]
    sections = "".join(
        f"<h3 class='title'>{name}</h3><div><p>あそびに来てね。</p><p>雨でも行います。</p><p>5月{day}日(土)</p></div>"
        for day, name in zip((8, 15, 22), names, strict=True)
    )
    found = days_and_names(f"<div>{sections}<h3 class='title'>第3回 森の写真展</h3></div>")
    assert found == list(zip(("2027-05-08", "2027-05-15", "2027-05-22"), names, strict=True))


def test_a_day_in_two_lines_takes_the_plain_box_after_it():
    shows = ((8, "Green Youth"), (15, "Room on Fire"), (22, "Blue Hour"))
    boxes = "".join(f"<div>{day}<br>SAT</div><div><a href='/{day}'>{name}</a><p>19:00</p></div>" for day, name in shows)
    assert days_and_names(f"<h2>2027年5月</h2><div>{boxes}</div>") == [(f"2027-05-{d:02}", name) for d, name in shows]


def test_figures_in_brackets_are_days_where_their_neighbours_are():
    body = "<ul><li>朝市（5/8）</li><li>音楽会（5/15）</li><li>写真展（6/5）</li></ul>"
    assert [day for day, _ in days_and_names(body)] == ["2027-05-08", "2027-05-15", "2027-06-05"]


def test_days_that_run_on_in_the_next_line_start_in_the_first():
    record = card(when="日程</p><p>5月1日、8日、<br>15日、22日")
    assert [first.day for first, _ in record.spans] == [1, 8, 15, 22]


def test_a_title_that_repeats_its_day_does_not_make_a_blog_of_the_list():
    cards = [("[5/8]トーク", "5月8日"), ("[5/15]キッズツアー", "5月15日"), ("夜の鑑賞会", "5月22日")]
    body = "".join(f"<li><h3>{name}</h3><p>2027年{day}</p></li>" for name, day in cards)
    assert len(read(f"<ul>{body}</ul>")) == 3


def test_unlinked_names_under_a_day_are_parted_by_their_icons():
    names = "<p><img alt='スポーツ'>歩く会</p><p><img alt='文化・芸術'>お日様文庫</p>"
    rows = f"<tr><td>8日 土曜日<td>{names}<tr><td>9日 日曜日<td><p><img alt='健康'>体操教室</p>"
    assert [name for _, name in days_and_names(f"<h2>2027年5月</h2><table>{rows}</table>")] == [
        "歩く会",
        "お日様文庫",
        "体操教室",
    ]


def test_a_button_in_a_column_of_names_is_no_name():
    rows = "<tr><td>5月8日<td>朝市<tr><td>5月9日<td><a href='/9'>もっと見る</a><tr><td>5月15日<td>音楽会"
    assert [name for _, name in days_and_names(f"<table><tr><th>日付<th>イベント名{rows}</table>")] == [
        "朝市",
        "音楽会",
    ]


def test_a_holidays_name_beside_its_day_is_no_event():
    body = "<h2>2026年9月</h2><ul><li>20日 朝市<li>22日 国民の休日<li>26日 音楽会</ul>"
    assert [name for _, name in days_and_names(body)] == ["朝市", "音楽会"]


def test_an_opening_ceremony_keeps_its_own_hour():
    body = "<dl><dt>5月8日(土)<dd>10:00 開会式</dd><dd>13:00 音楽会</dd><dt>5月9日(日)<dd>14:00 落語会</dl>"
    assert [(x.name, x.start_time.hour) for x in read(body)] == [("開会式", 10), ("音楽会", 13), ("落語会", 14)]
