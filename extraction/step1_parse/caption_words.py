"""The words of captions (日時, 会場, 申込 …), and the field that each one names."""

import re

from extraction import lexicon
from extraction.memo import remembered
from extraction.step1_parse.lines import Field
from extraction.wording import any_of, word_pattern

_HELD = any_of(
    "開催 実施 公演 開講 開設 展示 上映 活動 試合 大会 行事 イベント 講座 演奏会 開演 開始 集合 練習 観覧 点灯"
)
_OCCASION = any_of("""
    イベント 行事 催し物? 催事 催物 事業 講座 教室 公演 大会 展覧会 企画 祭り? まつり 演奏会 研修 セミナー
""")
_BEGINNING = any_of("開館 開場 開園 打ち?上げ? 祭典 出発 スタート")
_APPLYING = "(?:参加|事前|チケット)?[おご]?(?:申し?込み?|予約|応募|受付|募集|エントリー(?=.)|(?<=参加|事前)登録)"
_WORDS = {
    Field.DATE: f"""
        {_HELD}?の?(?:予定)?(?:日時|日程|期日|期間|月日|年月日|日付|日にち|時期|日|会期)(?:等|など)?
        とき いつ 開催 終了日時? 最終日 ひにち にちじ date dates day period when
    """,
    Field.TIME: f"(?:{_HELD}|{_BEGINNING})?(?:時間帯?|時刻)等? 開演 開場 開始 じかん time open start",
    Field.VENUE: f"""
        (?:{_HELD}|打ち?上げ?|メイン|主)?(?:場所|会場)(?:名|等|など|の?詳細)?
        (?:開催|実施|[利使]用)(?:施設|会場|場所|ホール|室) 祭場 行き?先 目的地 開催地 於 所 場 ところ ばしょ どこで
        施設名? 館名 開催館 ホール 部屋 venue place location where room 球場 競技場
    """,
    Field.NAME: f"{_OCCASION}(?:の?名称?|タイトル) 名称 なまえ タイトル 題名 題目 件名 演題 title",
    Field.CONTENT: """
        (?:主な|イベント|行事|活動|事業|講座|催し物?|公演)?(?:内容|予定)
        イベント 行事 催し物? 催事 事業 講座 テーマ 演目 event
    """,
    Field.ADDRESS: "(?:会場)?(?:住所|所在地) address",
    Field.FEE: r"""
        (?:参加|入場|入館|観覧|受講|利用|鑑賞|チケット|材料|入園|体験)(?:費用?|料金?|代)
        料金 費用? 会費 木戸銭 前売り? チャージ m\.?c charge price fee admission adv
    """,
    Field.BOOKING: f"""
        {_APPLYING}(?:の?(?:方法|先|期間|期限|締め?切り?日?|開始日?|受付|受付期間|フォーム|日))?
        (?:締め?|〆)切り?日? 申 参加方法 もうしこみ チケット(?:情報|発売日?|取扱い?)? プレイガイド tickets?
        (?:一般|会員|前売り?|先行)?(?:発売|販売)(?:開始)?日? (?:会員|友の会|プレイガイド)?先行(?:予約|受付)?
    """,
    Field.CONTACT: """
        お?(?:問い?合わ?せ|連絡)先?(?:電話(?:番号)?|メール)? といあわせ 電話(?:番号)? 担当[課者]? 問 tel contact info
        この(?:ページ|記事)(?:の内容)?(?:に関する|についての|への|の)お?問い?合わ?せ先?
    """,
    Field.OTHER: """
        対象[者児]? 対 定 たいしょう 対象年齢 参加(?:対象|資格) 定員 募集(?:人数|人員) 人数 ご?講師 講演者 出演者?
        指揮 演奏 曲目 主催者? 主催団体 共催 後援 協力 協賛 持ち?物 服装 備考 その他 概要 詳細 説明
        見どころ あらすじ アクセス 交通 駐車場 地図 地域 地区 校区 エリア 分類 分野 種別 種類 区分 ジャンル
        カテゴリー? タグ 状況 結果 曜日? 雨天[時の場合]* 荒天[時の場合]* 注意事項 開庁(?:時間|日時)?
        [営休]業(?:時間|日) 番号 メール ホームページ
        no fax url hp e-?mail lineup act cast guest dj performer member (?:臨時|特別整理|年末年始)?休[館園業]
    """,
}
_WORD = re.compile("|".join(f"(?P<{field.name}>{any_of(words)})" for field, words in _WORDS.items()))
# 収容日, 提出期限, 休館日: the day of something that is not the event.
_OTHER_DAY = re.compile(
    r"[一-龥ぁ-ん]{1,10}(?<![曜のるは翌毎平祝本今明後当近両各全終初休念一二三四五六七八九十])(?:日|期間|期限|締切|年月)"
)
_ANY_DATE = re.compile(r"[一-龥ァ-ヶー]{1,8}の?(?:日時|日程)")
_PAPERWORK = word_pattern(
    "申 受付 募集 締 提出 発売 販売 更新 掲載 投稿 公[開告表示] 入札 開札 審査 抽選 休 予備 収容 発生"
)
_DECORATION = re.compile(r"^(?:\d{1,2}[.．)）\s]|[\W_①-⑳])+|[(（](?!.*[)）]\s?[:：]\s?\w).*|[\W_]+$|\s")
_BILINGUAL = re.compile(r"(?P<before>[A-Za-z]*)/?(?P<japanese>[ぁ-ヶー一-龥]+)/?(?P<after>[A-Za-z]*)")
_JOINED = re.compile("[・/／&＆、]|および|及び")
# Whatever the four patterns above match holds one of these letters.
_MAY_BE_DAY_OR_PAIR = re.compile("[日期締年A-Za-z・/／&＆、お及]")
# A caption and the opening of its aside lie within this many letters.
_LETTERS_READ = 60


@remembered
def caption_field(text: str) -> Field | None:
    """The field that a text names, if it is a caption and no more."""
    word = text if text.isalpha() else _DECORATION.sub("", text[:_LETTERS_READ])
    if not word or word == "日" or word[0].isdigit():  # Alone, 日 is Sunday more often than a caption.
        return None
    if match := _WORD.fullmatch(word):
        return Field[match.lastgroup or ""]
    return (_field_of_day(word) or _field_of_pair(word)) if _MAY_BE_DAY_OR_PAIR.search(word) else None


def _field_of_day(word: str) -> Field | None:
    if _ANY_DATE.fullmatch(word):
        return Field.OTHER if _PAPERWORK.search(word) else Field.DATE
    return Field.OTHER if _OTHER_DAY.fullmatch(word) and not lexicon.HOLIDAY.fullmatch(word) else None


def _field_of_pair(word: str) -> Field | None:
    """会場Venue, or 日時・場所."""
    if (both := _BILINGUAL.fullmatch(word)) and _WORD.fullmatch(both["before"] or both["after"]):
        return caption_field(both["japanese"])
    first, *others = _JOINED.split(word)
    if others and (match := _WORD.fullmatch(first)) and (_WORD.fullmatch(others[-1]) or first.lower() == "date"):
        return Field[match.lastgroup or ""]
    return None
