"""Serves invented towns' sites on loopback, a port each, and prints their seed list.

python -m benchmarks.crawl_sites COUNT

Every page lists events inside a town's usual frame, and has the size of the labelled corpus's median page.
"""

import asyncio
import sys
from datetime import timedelta
from functools import partial
from random import Random

from seeds.municipalities import Government, governments
from storage.clock import today

PAGES_A_SITE = 5
EVENTS_A_PAGE = range(10, 21)
PAGE_BYTES = 35_000

_WHO = ("", "親子で楽しむ", "はじめての", "シニアのための", "みんなの", "こども", "やさしい", "週末の")
_TOPICS = (
    "陶芸 書道 ヨガ 星空 郷土史 手話 俳句 写真 茶道 将棋 水彩画 合唱 防災 野鳥 和太鼓 英会話 そば打ち 絵本 落語 ジャズ "
    "切り絵 太極拳 古文書 園芸 卓球 人形劇 パン作り 木工 折り紙 朗読 介護予防 昆虫 短歌 民謡 囲碁 染物"
)
_FORMS = ("教室", "講座", "体験会", "まつり", "の集い", "ワークショップ", "発表会", "講演会")
_VENUES = ("中央公民館", "市民会館 小ホール", "総合体育館", "中央図書館 会議室", "保健センター", "{}文化センター")
_SECTIONS = (
    "くらし 手続き 子育て 教育 健康 福祉 防災 安全 観光 文化 産業 しごと 税金 年金 ごみ 環境 住まい 交通 議会 広報"
)


def _menu(random: Random, count: int) -> str:
    topics = ("・".join(random.sample(_SECTIONS.split(), 2)) for _ in range(count))
    items = (f'<li class="item"><a href="/soshiki/{random.randrange(10**6)}.html">{it}</a></li>\n' for it in topics)
    return f"<ul>{''.join(items)}</ul>"


def _card(random: Random, town: str, days_ahead: int) -> str:
    day = today() + timedelta(days=days_ahead)
    topic, hour = random.choice(_TOPICS.split()), random.randrange(9, 19)
    return (
        f'<li class="event"><h3><a href="/event/{random.randrange(10**9)}.html">'
        f"{random.choice(_WHO)}{topic}{random.choice(_FORMS)}</a></h3>"
        f"<p>日時：{day.year}年{day.month}月{day.day}日（{'月火水木金土日'[day.weekday()]}）"
        f"{hour}:00～{hour + 2}:00</p>"
        f"<p>会場：{random.choice(_VENUES).format(town)}</p>"
        f"<p>{topic}に親しむ催しです。どなたでもお気軽にご参加ください。</p></li>\n"
    )


def site_pages(town: Government) -> dict[str, bytes]:
    random, name = Random(town.code), town.municipality
    header, side, footer = (_menu(random, count) for count in (100, 30, 20))
    pages = {}
    for number in range(1, PAGES_A_SITE + 1):
        days = sorted(20 * number + random.randrange(20) for _ in range(random.choice(EVENTS_A_PAGE)))
        further = f'<a href="/event/?page={number + 1}">次へ</a>' if number < PAGES_A_SITE else ""
        body = (
            f"<body><header><p>{name}</p><nav>{header}</nav></header><main><h1>イベント情報</h1>"
            f'<ul>{"".join(_card(random, name, day) for day in days)}</ul><div class="pager">{further}</div></main>'
            f'<div id="side">{side}</div><footer>{footer}<p>Copyright {name}</p></footer></body></html>'
        ).encode()
        script = "".join(f"track({random.randrange(10**9)});\n" for _ in range((PAGE_BYTES - len(body)) // 18))
        head = f"<!DOCTYPE html><html><head><title>イベント情報｜{name}</title><script>{script}</script></head>"
        pages["/event/" if number == 1 else f"/event/?page={number}"] = head.encode() + body
    return pages


async def _answer(pages: dict[str, bytes], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while request := (await reader.readuntil(b"\r\n\r\n")).decode():
            body = pages.get(request.split()[1], b"")
            status = "404 Not Found" if not body else "304 Not Modified" if '"same"' in request else "200 OK"
            body = body if status == "200 OK" else b""
            headers = f'Content-Type: text/html; charset=utf-8\r\nETag: "same"\r\nContent-Length: {len(body)}'
            writer.write(f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body)
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


async def serve(count: int) -> None:
    """Until standard input closes."""
    rows = ["url,prefecture,municipality"]
    for town in [each for each in governments() if each.municipality][:count]:
        server = await asyncio.start_server(partial(_answer, site_pages(town)), "127.0.0.1", 0)
        rows.append(
            f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/event/,{town.prefecture},{town.municipality}"
        )
    sys.stdout.buffer.write("\n".join([*rows, ""]).encode())
    sys.stdout.flush()
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
