"""The words of the date grammar, spelt as `characters.fold` leaves them, and the token that each becomes."""

from typing import NamedTuple

from extraction.dates import tokens as t
from extraction.dates.mentions import Role


class Cue(NamedTuple):
    """A word that says what a neighbouring day or time is for. A role of None leaves that sort alone."""

    of_days: Role | None
    of_times: Role | None
    leads: bool = True  # may stand before what it speaks of
    trails: bool = True  # may stand after it
    weak: bool = False  # also a common word of titles and badges, so it must stand close
    ends: bool = False  # the time is when the event finishes
    opens: bool = False  # with a long range of times, these are the opening hours
    excepts: bool = False  # the event itself skips these days, whether or not the building is open


_EVENT, _DEADLINE, _DOORS, _POSTED = Role.EVENT, Role.DEADLINE, Role.DOORS, Role.POSTED
CLOSED = Cue(Role.CLOSED, None)
STARTS = Cue(None, _EVENT)
_CUES = {
    """日時 日程 期日 会期 期間 開催日 開催日時 開催期間 実施日 公演日 試験日 とき 開館時間 開催時間 開園時間 開館日
    開講日 活動日 date""": Cue(_EVENT, _EVENT, trails=False),
    "時間 time": Cue(None, _EVENT, trails=False, weak=True),
    "開催 実施": Cue(_EVENT, _EVENT, leads=False),
    "開演 開演時間 開演時刻 開始 開始時間 開会 開会式 開式 開宴 開映 上映 スタート キックオフ start st": STARTS,
    "集合 集合時間": Cue(None, _EVENT, weak=True),
    "終演 終了 終了時間 終了予定 終演予定 閉会 閉場 閉館時間 解散 解散予定 close end": Cue(None, _EVENT, ends=True),
    "開場 開場時間 開場時刻 開門 オープン open op door doors": Cue(None, _DOORS, opens=True),
    "開館": Cue(None, _DOORS, trails=False, weak=True, opens=True),
    "入場開始 受付時間 最終入館 最終入場 最終入園 最終受付 ラストオーダー 整理券 l.o 物販 プレトーク": Cue(
        None, _DOORS
    ),
    "入館 入場は 入園 入室は": Cue(None, _DOORS, trails=False),
    "受付 受け付け 受付け": Cue(_DEADLINE, _DOORS, weak=True),
    "受付開始 受付期間 受付開始日 受付日時 受付日": Cue(_DEADLINE, _DOORS),
    """締切 締め切 締切り 締め切り 〆切 〆切り 〆 しめきり しめ切り 締切日 締め切り日 期限 発売 発売日 発売開始
    販売開始 販売期間 募集期間 募集開始 募集締切 応募期間 応募締切 申込期間 申込み期間 申し込み期間 申込開始
    申込み開始 申し込み開始 申込締切 申込期限 申込期日 申込日 申込受付 申込方法 申込み方法 申し込み方法 予約期間
    予約開始 予約受付 提出期間 申請期間 抽選日 先行予約 先行販売 販売日時 発売日時 販売開始日 予約日時
    申込日時 当選発表 抽選発表 抽選結果 deadline""": Cue(_DEADLINE, _DEADLINE),
    "必着 消印": Cue(_DEADLINE, _DEADLINE, leads=False),
    "申込 申込み 申し込 申し込み 応募 予約 前売 前売り 前売券 先行 エントリー": Cue(_DEADLINE, _DEADLINE, weak=True),
    "キャンセル 搬入 搬出 アーカイブ配信 見逃し配信 オンデマンド配信": Cue(
        _DEADLINE, _DEADLINE, trails=False, weak=True
    ),
    "電話で 電話か 電話または 窓口で 窓口か 窓口へ はがきで": Cue(_DEADLINE, _DEADLINE, leads=False, weak=True),
    "整理券配布": Cue(_DEADLINE, _DOORS, weak=True),
    "募集:": Cue(_DEADLINE, _DEADLINE, trails=False),
    "募集": Cue(_DEADLINE, None, leads=False, weak=True),
    "雨天 荒天 悪天 雨の場合 天候不良 延期の場合 中止の場合 延期日": Cue(Role.RAIN, None, trails=False),
    "予備日 順延 順延日 振替日": Cue(Role.RAIN, None),
    """休館 休館日 休園 休園日 休室 休室日 休業 休業日 休廊 休廊日 休場 休場日 休所 休所日 定休 定休日 閉館日 休催
    休催日 休演 休演日 closed""": CLOSED,
    """除く のぞく 除き 除いた 除いて 除: 除外日 休み 休む おやすみ 休講 休講日 休止
    休会""": Cue(Role.CLOSED, None, excepts=True),
    """以外 はなし は無し はありません は中止 は開催しません は行いません は実施しません
    は開催なし""": Cue(Role.CLOSED, None, leads=False, weak=True, excepts=True),
    """更新 更新日 更新日時 最終更新 最終更新日 掲載 掲載日 投稿 投稿日 投稿日時 登録日 作成日 発行 発行日 配信日
    posted updated published""": Cue(_POSTED, _POSTED),
    "前回": Cue(_POSTED, None, trails=False, weak=True),
    "公開日": Cue(_POSTED, _POSTED, trails=False),
    "現在 時点": Cue(_POSTED, _POSTED, leads=False),
}
# Captions that pages pad to one width: 日　時, 休 館 日.
PADDED = "日時 日程 とき 期日 会期 期間 時間 休館日 休館 休園日 定休日 予備日 締切 申込 受付 開場 開演"

# These hold a cue or a date word, and are none.
_OTHERS = """要申込 要申し込 要予約 要事前申込 要事前予約 申込不要 申込み不要 申し込み不要 予約不要 予約制 申込制
    受付中 申込受付中 予約受付中 受付終了 申込終了 申込受付終了 募集終了 締切間近 締め切りました 締切ました 発売中
    発売記念 雨天中止 雨天時中止 雨天決行 荒天中止 荒天時中止 予備日なし 順延なし 順延あり 夏休み 冬休み 春休み
    昼休み 期間限定 オープンキャンパス 入館料 入園料 入館無料 入園無料 最終回 休館日なし 休みなし
    からだ からくり よりよい よりよく より良
    による おはなし はなし会 月日 土木 キャンセル待ち 予定していた 予定されていた 予定しておりました 予定だった"""

_MONTH_NAMES = "january february march april may june july august september october november december"
_DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday"
ENGLISH_WEEKDAYS = {name[:size]: day for day, name in enumerate(_DAY_NAMES.split()) for size in (3, 4, 5, 9)}
ENGLISH_MONTHS = {name[:size]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for size in (3, 4, 9)}

_MEANINGS: dict[tuple[str, object], str] = {
    (t.RANGE, None): "~ - ー → ⇒ から より 以降 to",
    (t.UNTIL, None): "まで 迄",
    (t.LIST, None): "、 , ・ / & と および 及び ならびに 並びに または 又は もしくは and",
    (t.OF, None): "の",
    (t.UNDERWAY, None): "開催中 公開中",
    (t.TENTATIVE, None): "予定 (仮) 未定 調整中 見込み",
    (t.CHANGE, None): "中止 延期",
    (t.YEARS_AHEAD, 0): "今年 本年",
    (t.YEARS_AHEAD, 1): "来年",
    (t.YEARS_AHEAD, -1): "昨年 去年",
    (t.YEARS_AFTER, 0): "同年",
    (t.YEARS_AFTER, 1): "翌年",
    (t.MONTHS_AHEAD, 0): "今月",
    (t.MONTHS_AHEAD, 1): "来月",
    (t.PART, (1, 10)): "上旬 初旬 初め はじめ 初頭",
    (t.PART, (11, 20)): "中旬 半ば なかば 中頃 中ごろ",
    (t.PART, (21, t.LAST_DAY)): "下旬 末頃 末ごろ",
    (t.PART, (1, 15)): "前半",
    (t.PART, (16, t.LAST_DAY)): "後半",
    (t.PART, (1, 20)): "上中旬",
    (t.PART, (11, t.LAST_DAY)): "中下旬",
    (t.DAY, t.LAST_DAY): "末日 末",
    (t.DAY, 1): "元日 元旦",
    (t.DAY, 31): "大晦日",
    (t.EDGE, 0): "初日",
    (t.EDGE, -1): "最終日",
    (t.ORDINAL, -1): "最終 最後の",
    (t.ORDINAL, 1): "最初の",
    (t.EVERY, ("DAILY", 1, ())): "毎日",
    (t.EVERY, ("WEEKLY", 1, ())): "毎週 毎 各週",
    (t.EVERY, ("WEEKLY", 2, ())): "隔週",
    (t.EVERY, ("MONTHLY", 1, ())): "毎月 各月",
    (t.EVERY, ("MONTHLY", 2, ())): "隔月",
    (t.EVERY, ("MONTHLY", 1, (2, 4, 6, 8, 10, 12))): "偶数月",
    (t.EVERY, ("MONTHLY", 1, (1, 3, 5, 7, 9, 11))): "奇数月",
    (t.EVERY, ("YEARLY", 1, ())): "毎年 例年",
    (t.WEEKDAYS, t.WORKDAYS): "平日",
    (t.WEEKDAYS, (5, 6)): "週末",
    (t.WEEKDAYS, (t.HOLIDAY,)): "祝日 祝祭日 祝休日 祭日 休日 振替休日 国民の休日",
    (t.NEW_YEAR, None): "年末年始 年末・年始",
    (t.CLOCK, t.NOON): "正午 noon",
    (t.HALF_DAY, 0): "午前 ごぜん 朝 あさ 早朝 am a.m.",
    (t.HALF_DAY, 9 * 60): "昼 ひる",
    (t.HALF_DAY, t.NOON): "午後 ごご 夕方 ゆうがた pm p.m.",
    (t.HALF_DAY, 16 * 60): "夜 よる 深夜",
    (t.OTHER, None): _OTHERS,
}

WORDS: dict[str, tuple[str, object]] = {
    **{word: meaning for meaning, words in _MEANINGS.items() for word in words.split()},
    **{word: (t.CUE, cue) for words, cue in _CUES.items() for word in words.split()},
    **{name: (t.DAY_NOTE, day) for name, day in ENGLISH_WEEKDAYS.items()},
    **{name: (t.MONTH, month) for name, month in ENGLISH_MONTHS.items()},
    **{chr(first + day): (t.DAY_NOTE, day) for first in map(ord, "㈪㊊") for day in range(7)},
    **dict.fromkeys("㈷㊗", (t.DAY_NOTE, None)),
}
