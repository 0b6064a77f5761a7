"""Events among news, and news among events."""

import pytest

from tests.extraction.reading import read, under_news


@pytest.mark.parametrize(
    ("post", "name"),
    [
        ("<a href='/a'>4/14(水) 弁護士相談</a>", "弁護士相談"),
        ("<p>募集</p><a href='/a'>4/14(水) こころの相談室</a>", "こころの相談室"),
        ("<a href='/a'>4/14(水) 春休み工作教室</a>", "春休み工作教室"),
        ("<h3>朗読ワークショップ</h3><p>日時：2027年4月14日(水)</p>", "朗読ワークショップ"),
    ],
)
def test_a_post_that_gives_a_coming_day_of_its_own_is_an_event(post, name):
    assert under_news(post) == [("2027-04-14", name)]


@pytest.mark.parametrize(
    "headline", ["4/14(水) 臨時休館", "4/14(水) 窓口の変更について", "4/14(水) ごみ収集", "3/10(水) 弁護士相談"]
)
def test_a_post_on_other_business_or_a_past_day_is_none(headline):
    assert under_news(f"<a href='/a'>{headline}</a>") == []


def test_a_report_of_the_day_is_left_out_of_a_list_of_events():
    post = "<div><h3><a href='/{0}'>{0}</a></h3><time>2027年3月18日</time></div>"
    titles = ["開花情報（3月18日）", "4/3(土) 盆栽教室", "4/10(土) 写真セミナー", "4/17(土) 春の観察会"]
    assert [record.name for record in read("".join(map(post.format, titles)))] == [
        "盆栽教室",
        "写真セミナー",
        "春の観察会",
    ]


def test_picked_articles_in_no_order_are_no_events():
    post = "<div><h3>{}</h3><time>{}</time></div>"
    posts = [("梅まつりを歩く", "2027.03.14"), ("花火の名所", "2026.07.01"), ("冬の体験スポット", "2027.01.17")]
    assert read("".join(post.format(*each) for each in posts)) == []


@pytest.mark.parametrize(
    "banner",
    [
        "<p>大型遊具は5月11日(火)〜14日(金)ご利用いただけません</p>",
        "<p>2027年5月12日から6月26日まで、改修工事のため休館します。</p>",
        "<p>駅前案内所 9:00〜17:00（12/29〜1/3休）</p>",
        "<p>特別整理休館</p><p>5月24日～5月28日</p>",
        "<h2>窓口</h2><p>月～金 8:30～17:15</p>",
        "<h4>展示室の閉室情報</h4><table><tr><td>5月4日(火)〜7日(金)<td>第1室<tr><td>5月11日(火)〜14日(金)<td>第4室</table>",
    ],
)
def test_a_banner_on_closing_is_no_event(banner):
    assert read(f"<h1>みどり公園まつり館</h1><p>公園の見どころ</p>{banner}") == []


def test_a_halls_capacity_is_no_notice_of_lost_animals():
    body = "<h1>900名収容の劇場</h1><ul><li>5月8日(土) 18:00 青い夜</li><li>5月9日(日) 17:00 赤い朝</li></ul>"
    assert [record.name for record in read(body)] == ["青い夜", "赤い朝"]


def test_water_cuts_that_are_named_by_their_streets_are_no_events():
    cut = "<h3>{}町地内</h3><table><tr><th>種別<td>断水計画<tr><th>日時<td>5月{}日(土)13時～16時</table>"
    assert read(cut.format("西高師", 8) + cut.format("牛川", 15), title="水道局") == []
