"""A record's name: its title cleared of badges and bullets, and completed by its heading if it says too little."""

import re

from extraction import lexicon
from extraction.memo import remembered
from extraction.wording import word_pattern

_BRACKETED = (
    r"[【\[［(（<＜《〈〔≪★☆※]\s*([^【】\[\]［］()（）<>＜＞《》〈〉〔〕≪≫★☆]{1,30}?)\s*[】\]］)）>＞》〉〕≫★☆]"
)
_LEADING_TAG = re.compile(rf"{_BRACKETED}\s*")
_TRAILING_TAG = re.compile(rf"\s*{_BRACKETED}$")
_LINK_NOTE = word_pattern(r"""
    外部(?:サイト|リンク) ウ[ィイ]ンドウ pdf \d\s?(?i:[km]b) バイト 申込 締切 未定$ ^\d+月\d+日.{0,4}開催$
    ^(?i:(?:day|night)\s?time)$ ^募集$ ^第.報$ ^\D{0,4}[\d,]+円$ 更新$ 終了しました [荒雨]天 sold\s?out ^..者募集$
    ^公式(?:ページ|サイト) ^詳細$ ^チラシ$
""")
_BULLET = re.compile(
    r"(?:[^\w「『“”\"'(（【\[［#＃《〈<＜～〜~]|[①-⑳]|ー |(?-i:NEW|New!)!* "
    r"|\d{1,2}[.．] |[(（]?\d{1,2}[ )）.．] ?(?=[ぁ-ヶ一-龥「])(?![年月日時回周人名歳世期]))+",
    re.IGNORECASE,
)
_TRAILING_MARK = re.compile(r"(?:[■□◆◇●○▼▶\s※＊*:：、,/／|｜>＞›»→⇒(（\[［【]|\bnew!*)+$", re.IGNORECASE)
_ANNOUNCING = re.compile(
    rf"(?<=.{{3}})(?:{lexicon.ANNOUNCES}|(?:\s|の)開催の(?:お知らせ|おしらせ|ご案内))[^\w」』)）】]*$"
)
_GUIDE = re.compile(
    r"\s?(?:(?:定期)?開催|出演|出展)?の(?:お知らせ|おしらせ|ご案内)$|\s?の?(?:開催|実施)?(?:について|要[項綱領])$"
    r"|(?:[\sの]?(?:参加者|受講[生者])募集(?:中|について)?|(?:\s|(?<=[」』]))開催|\s?開催決定|(?<=挨拶|上映|出演|公演)決定|\s?公式(?:サイト|ホームページ))[!！]*$"
    r"|(?:\s\S{0,6}|の(?:参加|申込)?)(?:受付|募集)を開始しました.*"
)
# Each of the endings in _GUIDE holds one of these, which are far quicker to seek.
_MAY_GUIDE = word_pattern("お知らせ おしらせ ご案内 について 要[項綱領] 募集 受付 開催 決定 公式")
_QUOTED_IN_PROSE = re.compile(r"[「『]([^「」』]{3,40})[」』]を[^。]{0,40}(?:開催|実施)[^。]{0,8}。.")
_QUOTED_BEFORE_PLACE = re.compile(rf"「([^「」]{{3,40}})」を.{{2,24}}(?:で|にて){lexicon.WILL_HOLD}")
_QUOTED_BEFORE_CAST = re.compile(
    r"([「『][^」』]{2,60}[」』]) (?:[^/／]+[/／][^/／]+[/／]|[^。]+(?:ください|下さい)。)"
)
_AREAS = ("地域", "地区", "校区", "学区")
_DIVISION = re.compile(
    rf"\S{{1,6}}(?:{'|'.join(_AREAS)}|会場|の部)|[男女]子|[前中後]期|第?\s?\d+\s?(?:回目?|日目|[節戦弾])|[初中上]級"
)
_LEG = re.compile(f"(?:{lexicon.PREFECTURE.pattern}|札幌|仙台|横浜|名古屋|神戸|[昼夜]|追加)公演")
_CLOSING = {"(": ")", "（": "）", "[": "]", "［": "］", "【": "】"}
_CLOSES_TAG = tuple("】]］)）>＞》〉〕≫★☆")
_BETWEEN_BADGES = re.compile("[・/／、]")
# Longer than any real name. A paragraph that was taken for one is cut, which also bounds the cost of cleaning it.
_LONGEST_NAME = 300
# Marks at a name's end are sought only this far back.
_END_LENGTH = 40


@remembered
def clean_name(text: str) -> str:
    if len(text) > _LONGEST_NAME:
        text = text[: _LONGEST_NAME - 1] + "…"
    if "を" in text and (quoted := _QUOTED_IN_PROSE.search(text) or _QUOTED_BEFORE_PLACE.match(text)):
        return quoted[1]
    if text.startswith(("「", "『")) and (quoted := _QUOTED_BEFORE_CAST.match(text)):
        return quoted[1]
    name = _without_trailing_tags(_without_leading_tags(lexicon.without_state(text)))
    if lexicon.ENDS_AS_NEWS.search(name) and not re.search("[「『【](?!.*[」』][をがに]|.*】)", name):
        name = _ANNOUNCING.sub("", name)
    guide = _GUIDE.search(name) if _MAY_GUIDE.search(name) else None
    if guide and lexicon.EVENT_WORD.search(name[: guide.start()]):
        name = name[: guide.start()]
    if text.startswith(("★", "☆", "♪")) and name.count(text[0]) == 1:
        name = name.removesuffix(text[0])
    name = lexicon.without_state(name).strip()
    if name[:1] in _CLOSING and name.find(_CLOSING[name[0]]) == len(name) - 1:
        name = name[1:-1].strip()
    return _without_stray_bracket(name)


def _without_leading_tags(name: str) -> str:
    while True:
        name = name[bullet.end() :] if (bullet := _BULLET.match(name)) else name
        tag = _LEADING_TAG.match(name)
        if not tag or tag.end() == len(name) or not (_is_tag(tag[1]) or lexicon.KIND.fullmatch(tag[1])):
            return name
        name = name[tag.end() :]


def _without_trailing_tags(name: str) -> str:
    closes_angle = name.endswith((">", "＞")) and re.search("[<＜]", name)
    may_end_in_mark = not name[-1:].isalnum() or name.endswith(("w", "W"))
    if may_end_in_mark and not closes_angle and (mark := _TRAILING_MARK.search(name, max(len(name) - _END_LENGTH, 0))):
        name = name[: mark.start()]
    if "※" in name[1:] and _is_tag(name.rpartition("※")[2]):
        name = name.rpartition("※")[0].rstrip()
    while name.endswith(_CLOSES_TAG) and (tag := _TRAILING_TAG.search(name, max(len(name) - _END_LENGTH, 0))):
        if not tag.start() or not _is_tag(tag[1]):
            break
        name = name[: tag.start()]
    return name


def _without_stray_bracket(name: str) -> str:
    """Cutting a date out of brackets can leave one of them behind."""
    for opening, closing in _CLOSING.items():
        if opening in name and name.count(opening) > name.count(closing) and name.rfind(opening) > len(name) / 2:
            return name[: name.rfind(opening)].strip()
    return name


def _is_tag(words: str) -> bool:
    parts = _BETWEEN_BADGES.split(words)
    return bool(all(lexicon.BADGE.fullmatch(part.strip()) for part in parts) or _LINK_NOTE.search(words))


@remembered
def is_mere_division(name: str) -> bool:
    """諏訪地域, 女子, 東京公演 or 第2回 says which part of something this is, and not what."""
    return bool(_LEG.fullmatch(name) or (_DIVISION.fullmatch(name) and not lexicon.EVENT_WORD.search(name)))


def is_area(division: str) -> bool:
    return division.endswith(_AREAS)


def within_heading(division: str, heading: str) -> str:
    """諏訪地域 under 各地域のまつり is 諏訪地域のまつり."""
    heading = clean_name(heading)
    each = re.match("各(?:地域|地区|校区|会場)", heading)
    return division + heading[each.end() :] if each else f"{heading} {division}"
