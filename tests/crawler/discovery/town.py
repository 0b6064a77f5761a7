"""A generated town site: thousands of pages at meaningless addresses, and its one listing three clicks deep."""

from random import Random

from tests.crawler.web import card, day_in_words

SECTIONS = {
    "くらし・手続き": "戸籍 住民票 税金 国民年金 ごみ・リサイクル ごみカレンダー 上下水道 住まい 交通 ペット 相談窓口",
    "健康・福祉": "健康づくり 予防接種 高齢者 障がい者 介護保険 休日当番医 健康教室の申込書 検診の日程",
    "子育て・教育": "妊娠・出産 保育園 幼稚園 小中学校 児童手当 学校給食 教育委員会 子育て支援センター",
    "しごと・産業": "入札・契約 入札予定 農林業 商工業 雇用 企業誘致 観光事業者の方へ",
    "町政情報": "町長の部屋 町長の予定 議会 議会日程 選挙 広報 財政 統計 職員採用 お知らせ 施設案内",
    "防災・安全": "避難所 ハザードマップ 消防 防犯 交通安全",
}
LEISURE = (
    "文化財 史跡 特産品 観光スポット 観光パンフレット スポーツ施設 スポーツ少年団 文化協会 図書館 公民館 温泉 宿泊"
)
TAILS = "について のご案内 の申請 に関するお知らせ の概要 よくある質問 の利用方法 の一覧 の歴史 の紹介"
TOPICS = "陶芸 書道 料理 手品 合唱 将棋 絵手紙 太極拳 写真 俳句 園芸 落語"
NAMES = [f"{topic}教室" for topic in TOPICS.split()]
WAYS = [
    ("観光・文化・スポーツ", "生涯学習", "イベントカレンダー"),
    ("生涯学習", "観光・文化・スポーツ", "催し物のご案内"),
    ("学ぶ・楽しむ", "文化・芸術", "行事予定"),
    ("町の魅力", "おでかけ", "今月のもよおし"),
    ("教育・文化", "公民館", "講座・教室"),
    ("観光・文化・スポーツ", "町民のひろば", "イベント情報"),
    ("くらし・手続き", "地域活動", "今月の予定"),
    # Nothing on these ways speaks of leisure.
    ("町政情報", "広報・広聴", "行事予定表"),
    ("町政情報", "まちの話題", "イベント情報"),
    ("健康・福祉", "いきいきサロン", "催しのご案内"),
    ("子育て・教育", "親子のひろば", "今月の行事"),
]


class Town:
    def __init__(self, seed, way, *, teasers=0):
        self._random = Random(seed)
        self._titles, self._children = {"/": "みどり町"}, {"/": []}
        self._teasers = "".join(card(name, 10 + n) for n, name in enumerate(NAMES[:teasers]))
        sections = {**SECTIONS, ("観光・文化" if way[0] in SECTIONS else way[0]): LEISURE}
        tops = {name: self._add("/", name) for name in sections}
        seconds = [self._add(tops[name], topic) for name, topics in sections.items() for topic in topics.split()]
        middle = self._add(tops[way[0]], way[1])
        for parent in (*seconds, middle):
            for tail in TAILS.split():
                third = self._add(parent, self._titles[parent] + tail)
                for number in range(1, 6):
                    self._add(third, f"{self._titles[parent]}（その{number}）")
        self.listing = self._add(middle, way[2])
        thirds = [path for parent in seconds for path in self._children[parent]]
        self._menu = [*tops.values(), *seconds, *self._random.sample(thirds, 200)]
        for paths in (self._menu, *self._children.values()):
            self._random.shuffle(paths)

    def __len__(self):
        return len(self._titles)

    def move_listing(self):
        old, self.listing = self.listing, self._address()
        self._titles[self.listing], self._children[self.listing] = self._titles.pop(old), []
        for children in self._children.values():
            children[:] = [self.listing if path == old else path for path in children]

    def page(self, hit):
        if (title := self._titles.get(hit.path)) is None:
            return None
        if hit.path == self.listing:
            body = f"<ul>{''.join(card(name, 10 + n) for n, name in enumerate(NAMES))}</ul>"
        else:
            news = (f"<li>{day_in_words(-n)} {title}の情報を更新しました</li>" for n in range(1, 6))
            body = f"<ul>{self._links(self._children[hit.path])}</ul><h2>お知らせ</h2><ul>{''.join(news)}</ul>"
        if "予定" in title or "日程" in title or "ごみ" in title:
            days = (f"<tr><td>{day_in_words(n)}</td><td>{title[:2]}の受付</td></tr>" for n in range(1, 6))
            body += "" if hit.path == self.listing else f"<table>{''.join(days)}</table>"
        if self._teasers and hit.path == "/":
            body += f"<section><h2>近日のイベント</h2><ul>{self._teasers}</ul></section>"
        return f"<title>{title} | みどり町</title><nav><ul>{self._links(self._menu)}</ul></nav><h1>{title}</h1>{body}"

    def _add(self, parent, title):
        path = self._address()
        self._titles[path], self._children[path] = title, []
        self._children[parent].append(path)
        return path

    def _address(self):
        return f"/p/{self._random.getrandbits(48):012x}.html"

    def _links(self, paths):
        return "".join(f'<li><a href="{path}">{self._titles[path]}</a></li>' for path in paths)
