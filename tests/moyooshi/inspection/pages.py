"""Pages that fare in different ways, and their accounts."""

from extraction.reading import read_page
from moyooshi.inspection.account import account_of
from tests.extraction.reading import AS_OF, URL, page

EVENTS = """<h2>これからのイベント</h2><ul id="events">
<li><h3><a href="/1.html">春の音楽会</a></h3><p>日時：5月8日(土) 14:00～</p><p>会場：市民会館</p><p>料金：500円</p></li>
<li><h3>親子工作教室</h3><p>日時：2027年6月5日(土) 10:00～</p><p>会場：中央公民館</p></li></ul>"""
NEWS = """<h2>新着情報</h2><ol class="news">
<li><p>2027年3月20日</p><a href="/n3.html">窓口の変更について</a></li>
<li><p>2027年3月10日</p><a href="/n2.html">広報紙を掲載しました</a></li>
<li><p>2027年3月1日</p><a href="/n1.html">料金改定のお知らせ</a></li></ol>"""
ANNOUNCING_NEWS = NEWS.replace("広報紙を掲載しました", "4月18日 さくらコンサート")
MARKUP = """<script type="application/ld+json">
{"@type": "Event", "name": "星空観察会", "startDate": "2027-06-12", "location": {"name": "天文台"}}</script>"""


def calendar(days=(8, 15, 22), each=1):
    rows = (f"<tr><td>{day}日</td><td>第{n + 1}回 工作教室</td></tr>" for day in days for n in range(each))
    return f"<table><tr><th>開催日</th><th>イベント名</th></tr>{''.join(rows)}</table>"


def account(body, title="イベント情報", url=URL):
    return account_of(read_page(page(body, title), url, AS_OF), url, AS_OF)
