"""What sites pin on a title, and what a headline says around a name."""

import pytest

from tests.extraction.reading import card, days_and_names, read

NAMES = ["はじめての水彩画", "親子工作教室", "星空観察会"]
RECORDS = [
    "<li><h3>{badge}{name}</h3><p>5月{day}日(土)</p></li>",
    '<li><p>5月{day}日(土)</p>{badge}<a href="/{day}">{name}</a></li>',
    "<li><div>{badge}</div><h3>{name}</h3><p>5月{day}日(土)</p></li>",
]


def names_in(record, badges):
    rows = zip(badges, NAMES, (8, 15, 22), strict=True)
    body = "".join(record.format(badge=badge, name=name, day=day) for badge, name, day in rows)
    return [found.name for found in read(f"<ul>{body}</ul>")]


@pytest.mark.parametrize("record", RECORDS)
@pytest.mark.parametrize("badge", ['<span class="x">{}</span>', '<img alt="{}">'])
@pytest.mark.parametrize("word", ["主催", "募集", "事前申込", "予約", "開催"])
def test_a_badge_that_could_be_a_caption_hides_no_title(record, badge, word):
    assert names_in(record, [badge.format(word)] * 3) == NAMES


@pytest.mark.parametrize("caption", ["<b>申込</b>4月1日から電話で", "<p>申込</p><p>4月1日から電話で</p>"])
def test_the_same_word_before_its_value_is_a_caption(caption):
    assert card(more=f"<div>{caption}</div>").booking == "4月1日から電話で"


def test_a_sites_own_category_is_known_by_recurring():
    assert names_in(RECORDS[0], ['<span class="x">わくわく体験</span>'] * 3) == NAMES


@pytest.mark.parametrize(
    "title",
    [
        "春の音楽会<font color=red>NEW!</font>",
        "春の音楽会<span>受付終了</span>",
        '春の音楽会<span class="material-icons">chevron_right</span>',
        "春の音楽会　終了しました",
        "※受付は終了しました 春の音楽会",
        "【申込受付は終了しました】春の音楽会",
        "【オンライン開催】春の音楽会",
        "〇春の音楽会",
        "1 春の音楽会",
        "(2)春の音楽会",
        "春の音楽会（要予約・先着20名）",
        "春の音楽会（参加費500円）",
        "春の音楽会（第2報）",
        "春の音楽会が開催されます",
        "春の音楽会やります",
        "春の音楽会の参加者を募集しています",
        "春の音楽会に参加しませんか？",
        "春の音楽会の開催について",
        "春の音楽会 実施要項",
        "恒例の「春の音楽会」を開催します。出演者も募っています。",
    ],
)
def test_a_name_loses_what_only_announces_it(title):
    assert card(title).name == "春の音楽会"


@pytest.mark.parametrize("title", ["3 on 3 大会", "10 周年記念コンサート", "宇宙について", "〇〇と語る会"])
def test_a_name_keeps_what_only_looks_so(title):
    assert card(title).name == title


def test_a_space_between_two_elements_is_kept():
    assert card("<b>SPRING</b> <b>LIVE</b>").name == "SPRING LIVE"


def test_two_lines_of_one_link_are_one_name():
    show = '<section><a href="/{}">{}</a> <span class="date">2027年{}</span></section>'
    body = show.format(1, "開館30周年記念<br>海の絵師たち", "4月24日(土)") + show.format(2, "山の版画展", "7月3日(土)")
    assert [name for _, name in days_and_names(body)] == ["開館30周年記念 海の絵師たち", "山の版画展"]


def test_a_label_in_the_main_heading_captions_nothing():
    body = "<h1><span class=category>ホール（室内楽）</span><br>若葉の夕べ</h1><h3>開催日</h3><p>2027年5月8日（土）</p>"
    assert days_and_names(body, title="若葉の夕べ | みどり音楽祭") == [("2027-05-08", "若葉の夕べ")]


def test_sections_at_unequal_depths_keep_their_own_names():
    body = (
        "<h1>少年剣道大会実施要項</h1><div><p>春季少年大会</p><p>期日：2027年5月9日（日）</p><p>会場：県立体育館</p>"
        "<div><font><p>夏季個人大会</p><p>期日：2027年7月11日（日）</p><p>会場：市民体育館</p>"
    )
    found = days_and_names(body, title="少年剣道大会実施要項 | 少年連盟")
    assert found == [("2027-05-09", "春季少年大会"), ("2027-07-11", "夏季個人大会")]


def test_a_heading_with_a_day_and_a_name_is_not_parted_into_its_programme():
    body = (
        "<div><h3>2027年6月5日 第8回同窓会総会</h3><h4>総会（13:30～）</h4><h4>懇親会（14:00～）</h4></div>"
        "<div><h3>2026年6月6日 第7回同窓会総会</h3><p>盛会でした。</p></div>"
    )
    assert [name for _, name in days_and_names(body)] == ["第8回同窓会総会", "第7回同窓会総会"]


def test_a_lists_only_record_is_not_named_after_the_list():
    body = "<h1>新歓スケジュール</h1><div><p>新歓ピクニック</p><p>4月10日(土) 12:00</p></div>"
    assert days_and_names(body, title="新歓スケジュール | みどり大学") == [("2027-04-10", "新歓ピクニック")]


def test_an_event_dated_above_its_title_outlasts_the_teasers_below():
    teaser = '<li><a href="/{0}"><p>第{0}回音楽祭</p><p>5月{0}日(土) 14:00</p><p>市民会館</p></a></li>'
    teasers = "".join(map(teaser.format, (15, 22, 29)))
    body = f"<div><p>2027.05.08 SAT 19:00</p><h1>夜光虫</h1></div><div><h2>関連イベント</h2><ul>{teasers}</ul></div>"
    assert days_and_names(body, title="夜光虫 | みどり座") == [("2027-05-08", "夜光虫")]


def test_a_day_whose_best_name_is_a_category_is_still_read():
    row = '<tr><td>5月{}日(土)<td><p class="a">音楽</p><p class="b">※山の話</p>'
    records = read(f"<table><tr><th>日時<th>名称{row.format(8)}{row.format(15)}</table>")
    assert [record.start_date.day for record in records] == [8, 15]


@pytest.mark.parametrize(
    "title",
    [
        "春の音楽会のおしらせ",
        "春の音楽会 出演のおしらせ",
        "春の音楽会に出演します",
        "春の音楽会 開催します🎄",
        "春の音楽会 開催決定！",
        "春の音楽会参加者募集！",
        "春の音楽会 [SOLD OUT]",
        "春の音楽会の参加者募集について",
        "春の音楽会（観覧者募集）",
        "申込受付中 春の音楽会",
    ],
)
def test_a_name_loses_the_words_that_announce_it(title):
    assert card(title).name == "春の音楽会"


def test_a_kind_of_exhibition_is_no_name_beside_one():
    show = "<div><p>{}</p><h3>{}</h3><p>2027年{}</p></div>"
    body = show.format("夏季企画展", "妖怪たちの夏休み", "7月17日～8月29日") + show.format(
        "秋季特別展", "街道をゆく", "10月2日～31日"
    )
    assert [record.name for record in read(body)] == ["妖怪たちの夏休み", "街道をゆく"]


@pytest.mark.parametrize("terms", ["託児あり", "当日参加OK", "入場自由", "締切間近", "小学生対象"])
def test_terms_in_an_element_of_their_own_are_a_badge(terms):
    assert card(f"<font color='red'>{terms}</font>春の音楽会").name == "春の音楽会"


def test_terms_that_are_typed_into_a_title_stay():
    assert card("ギャラリートーク（手話通訳付き）").name == "ギャラリートーク（手話通訳付き）"


def test_a_quoted_title_may_end_in_a_full_stop():
    body = "<ul><li>5月8日(土)<br>『青空ニ、非ズ。』</li><li>5月15日(土)<br>『夕凪』</li></ul>"
    assert [record.name for record in read(body)] == ["『青空ニ、非ズ。』", "『夕凪』"]


@pytest.mark.parametrize(
    "name",
    ["おもちゃの病院", "パネルシアター", "和菓子とお茶を楽しみましょう", "からだ引き締めヨガ", "「むかしの写真」"],
)
@pytest.mark.parametrize("row", ["<li>{} {}</li>", "<dt>{}</dt><dd>{}</dd>"])
def test_in_a_list_of_days_and_names_any_words_are_a_name(name, row):
    events = [("2027-05-08", "写真展"), ("2027-05-15", name), ("2027-05-22", "合唱祭")]
    assert days_and_names("".join(row.format(f"5月{day[-2:]}日", words) for day, words in events)) == events


def test_of_two_terms_an_odd_name_does_not_hand_its_day_to_the_other():
    body = "<dl><dt>5月8日</dt><dd>仲間をまとめる。 ～誰かのために～</dd><dt>5月15日</dt><dd>体操教室</dd></dl>"
    assert days_and_names(body)[-1] == ("2027-05-15", "体操教室")


@pytest.mark.parametrize("name", ["将棋に挑戦〜初心者から上級者まで〜", "食の不安に寄りそう時間", "さん数カフェ②"])
def test_a_title_keeps_its_last_word_before_a_day_in_brackets(name):
    assert days_and_names(f"<ul><li>{name}（5月8日）<li>写真展（5月15日）<li>合唱祭（5月22日）</ul>")[0][1] == name


@pytest.mark.parametrize("name", ["～ちょこっと体験～みんなおいでよ", "よりよく生きるための講座"])
def test_a_title_may_open_like_a_range(name):
    record = read(f"<h2>5月</h2><p>5日 写真展</p><p>15日 {name}</p><p>22日 合唱祭</p>")[1]
    assert (record.start_date.day, record.end_date.day, record.name) == (15, 15, name.lstrip("～"))
