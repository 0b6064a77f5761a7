"""What is on in ひばり野市. Days are counted from today and nothing belongs to a season, so any day will do."""

from dataclasses import dataclass
from datetime import date, time, timedelta

WEEKDAYS = "月火水木金土日"


@dataclass(frozen=True, slots=True)
class Happening:
    name: str
    week: int  # 0 is the coming seven days
    weekday: str
    start: time
    end: time
    venue: str
    about: str = ""
    fee: str = "無料"
    booking: str = "不要"
    contact: str = ""

    def day(self, today: date) -> date:
        days_until = (WEEKDAYS.index(self.weekday) - today.weekday() - 1) % 7 + 1
        return today + timedelta(days=days_until, weeks=self.week)

    def day_in_words(self, today: date) -> str:
        day = self.day(today)
        return f"{day.month}月{day.day}日（{self.weekday}）"


# Both the city and the hall announce it.
CONCERT = Happening(
    "市民吹奏楽団 第42回定期演奏会", 2, "日", time(14), time(16), "ひばり野文化ホール",
    "映画音楽と行進曲の名作をお届けします。", "500円", "窓口で前売券を販売", "文化ホール事務室",
)  # fmt: skip

CITY = (
    Happening(
        "駅前ふれあい朝市", 0, "土", time(8), time(11), "ひばり野駅前広場",
        "地元の農家がとれたての野菜を並べます。", contact="産業振興課",
    ),
    Happening(
        "親子で野鳥観察会", 1, "日", time(9, 30), time(11, 30), "水辺の森公園",
        "双眼鏡を貸し出します。歩きやすい靴でお越しください。", booking="電話で申込（先着20組）", contact="環境課",
    ),
    CONCERT,
    Happening(
        "はじめてのそば打ち教室", 3, "土", time(10), time(13), "中央公民館 調理室",
        "市内産のそば粉で、打ちたてを味わいます。", "1,200円", "窓口で申込（先着16人）", "中央公民館",
    ),
    Happening(
        "旧街道まち歩きツアー", 4, "日", time(13), time(15, 30), "郷土資料館",
        "宿場の面影が残る約3キロの道を歩きます。", "300円", "電話で申込", "郷土資料館",
    ),
)  # fmt: skip

LIBRARY = (
    Happening(
        "おひざでだっこのおはなし会", 0, "水", time(10, 30), time(11), "おはなしのへや",
        contact="児童カウンター",
    ),
    Happening(
        "大人のための朗読会", 1, "土", time(14), time(15, 30), "2階 視聴覚室",
        booking="カウンターで申込", contact="総合カウンター",
    ),
    Happening(
        "和とじ本づくり講座", 3, "日", time(13, 30), time(16), "2階 集会室",
        fee="材料費400円", booking="電話で申込（先着12人）", contact="総合カウンター",
    ),
)  # fmt: skip

HALL = (
    Happening(
        "ひばり野寄席", 1, "金", time(18, 30), time(20, 30), "ひばり野文化ホール",
        "若手の噺家による落語三席。", "1,500円", "窓口で前売券を販売", "文化ホール事務室",
    ),
    CONCERT,
    Happening(
        "人形劇「ももたろう」", 6, "土", time(11), time(12), "ひばり野文化ホール",
        "3歳から楽しめる人形劇です。", "800円", "窓口で前売券を販売", "文化ホール事務室",
    ),
)  # fmt: skip

NEIGHBOURHOOD = (
    Happening("町内いっせい清掃", 0, "日", time(8), time(9), "桜台第一公園"),
    Happening("防災訓練と炊き出し体験", 2, "土", time(10), time(12), "桜台小学校 校庭"),
    Happening("囲碁・将棋大会", 5, "日", time(13), time(17), "桜台集会所"),
)
