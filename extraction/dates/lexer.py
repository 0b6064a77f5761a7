"""Text to tokens, by one regular expression. Every repeat in it is bounded or possessive, so time is linear."""

import re
from collections.abc import Callable
from itertools import groupby

from extraction.dates import tokens as t
from extraction.dates.tokens import Token
from extraction.dates.words import ENGLISH_MONTHS, ENGLISH_WEEKDAYS, WORDS

# One character for one, unlike NFKC, so that offsets hold in the original text. A list is indexed faster than a dict.
_FOLDED = list(range(0x10000))
_FOLDED[0xFF01:0xFF5F] = range(0x21, 0x7F)
_FOLDED[0x41:0x5B] = _FOLDED[0xFF21:0xFF3B] = range(0x61, 0x7B)
for _plain, _variants in {
    " ": "\u3000\xa0\t\r\u2002\u2003\u2009\u200b\ufeff",
    "~": "〜∼⁓〰˜",
    "-": "‐‑‒–—―−─━ｰ",
    "・": "･·•∙",
    "、": "､",
    "(": "[［【〔〈《<＜{｛",
    ")": "]］】〕〉》>＞}｝",
    "'": "’‘`′",
    ":": "︰∶",
    "〇": "○",
    "月": "⽉",
    "日": "⽇",
}.items():
    for _variant in _variants:
        _FOLDED[ord(_variant)] = ord(_plain)

_WEEK = "月火水木金土日祝"
_DIGITS = {char: value for value, char in enumerate("〇一二三四五六七八九")}
_YEAR_BEFORE_ERA = {
    "令和": 2018,
    "r": 2018,
    "㋿": 2018,
    "平成": 1988,
    "h": 1988,
    "㍻": 1988,
    "昭和": 1925,
    "大正": 1911,
    "明治": 1867,
}

_KANJI = "〇一二三四五六七八九十廿"
_N = f"(?:[0-9]{{1,2}}+|[{_KANJI}]{{1,3}}+)"
_ERA = "令和|平成|昭和|大正|明治|[rh㋿㍻]"
_YEAR = "(?:19|20)[0-9][0-9]"
_ = " {0,3}+"
_GLOSS = rf"(?:{_}\((?:西暦|{_ERA})?{_}(?:[0-9]{{1,4}}|元)(?:年度?)?\))?"  # 令和7(2025)年


def _any_of(words: list[str]) -> str:
    """The longest of `words`, branching once on the first character."""
    groups = groupby(sorted(words, key=lambda word: (word[0], -len(word))), key=lambda word: word[0])
    return "|".join(f"{re.escape(head)}(?:{'|'.join(re.escape(w[1:]) for w in group)})" for head, group in groups)


_SIGNS = [word for word in WORDS if not (word.isascii() and word.isalpha())]
_STARTS = re.escape("".join(sorted({word[0] for word in _SIGNS})))
_TOKEN = re.compile(
    rf"""(?=[0-9a-z'(第元令平昭大明㋿㍻{_KANJI}{_WEEK}{_STARTS}])(?:
    (?=[0-9{_KANJI}])(?:
        (?P<counted>(?P<count>{_N}){_}(?P<unit>[月日](?!曜)))
      | (?P<clock>(?P<hour>{_N}){_}(?::{_}(?P<minute>[0-5][0-9])(?::[0-5][0-9])?(?![0-9])
            |時(?![間代点限])(?:{_}(?P<minutes>{_N}){_}分(?!間)|(?P<half>半)|(?P<bare>[0-5][0-9])(?=[ ~-]|$))?))
      | (?P<full>(?P<y>{_YEAR}){_}(?P<mark>[./-]){_}(?P<m>[01]?[0-9])
            (?:{_}[./-]{_}(?P<d>[0-3]?[0-9])(?:t(?=[0-9]))?)?(?![0-9:]))
      | (?P<figures>(?P<a>[0-9]{{1,2}})(?P<dot>[ ]?[./][ ]?)(?P<b>[0-9]{{1,2}})
            (?:(?P=dot)(?P<c>{_YEAR}|[0-9]{{1,2}}))?(?![0-9:時月]|\.[0-9]))
      | (?P<year>(?P<western>{_YEAR}|二〇[{_KANJI}]{{2}}|[0-9]{{1,2}}){_GLOSS}{_}年(?![間生前後目代])(?P<fiscal>度)?{_GLOSS})
      | (?P<nth>(?P<nth_day>[0-3]?[0-9])(?:st|nd|rd|th)(?![a-z]))
      | (?P<number>[0-9]++(?:,[0-9]{{3}}(?![0-9/.年]))*+(?:\.[0-9]++)*+|[{_KANJI}]++))
  | (?P<note>\({_}(?:祝日?[・,/、 ]?)?(?P<noted>[{_WEEK}]|[a-z]{{3,9}}+)(?:曜日?|\.)?
        (?:{_}[・,/、]?{_}(?:[祝休振祭㊗][^()\n]{{0,5}}|hol[a-z.]{{0,4}}|[^()\n]{{1,5}}の日))?{_}\))
  | (?P<era>(?P<name>{_ERA}|'){_}(?P<nth_year>{_N}|元){_GLOSS}
        (?:{_}年(?P<era_fiscal>度)?{_GLOSS}|[./-](?P<era_m>[01]?[0-9])[./-](?P<era_d>[0-3]?[0-9])(?![0-9])))
  | (?P<ordinal>第{_}(?P<place>[1-5一二三四五])(?![0-9十]))
  | (?P<weekday>[月火水木金土日]++曜日?)
  | (?P<last>最終(?=日曜))
  | (?P<each>毎(?=[月日]曜))
  | (?P<word>{_any_of(_SIGNS)})
  | (?P<weekdays>(?<![^\W0-9a-zぁ-ん週毎日一二三四五終])[{_WEEK}]{{1,8}}+(?![^\W0-9a-zぁ-ん開休限午除]))
  | (?P<link>https?://[!-~]++)
  | (?P<latin>[a-z]++\.?)
    )""".replace("{_}", _).replace(_, "[ ]{0,3}+"),
    re.VERBOSE,
)
_HINT = re.compile(
    rf"[0-9０-９曜毎]|[{_KANJI}○元][ \u3000]*+[年月日時⽉⽇]|正午|[隔各]週|[隔各数]月|例年|年始|[来今]月|最終|最[初後]の|(?i:noon)"
)


def may_hold_date(text: str) -> bool:
    """A cheap test that is true of every text in which `scan` finds something."""
    return _HINT.search(text) is not None


def fold(text: str) -> str:
    """`text` in one width and case, with one sort of bracket, dash and tilde. Its length is kept."""
    return text.translate(_FOLDED)


def _number(digits: str) -> int:
    if digits.isascii():
        return int(digits)
    tens, ten, ones = digits.replace("廿", "二十").replace("元", "一").partition("十")
    if ten:
        return 10 * _DIGITS.get(tens, 1) + _DIGITS.get(ones, 0)
    return int("".join(str(_DIGITS[char]) for char in tens))


Meaning = tuple[str, object]
_OTHER = (t.OTHER, None)


def _counted(match: re.Match[str]) -> Meaning:
    count = _number(match["count"])
    if match["unit"] == "月":
        return (t.MONTH, count) if 1 <= count <= 12 else _OTHER
    return (t.DAY, count) if 1 <= count <= 31 else _OTHER


def _clock(match: re.Match[str]) -> Meaning:
    hour = _number(match["hour"])
    minute = 30 if match["half"] else _number(match["minute"] or match["minutes"] or match["bare"] or "0")
    return (t.CLOCK, hour * 60 + minute) if hour < 30 and minute < 60 else _OTHER


def _date(year: int | None, month: int, day: int | None, mark: str) -> Meaning:
    return (t.FIGURES, (year, month, day, mark)) if 1 <= month <= 12 and (day is None or 1 <= day <= 31) else _OTHER


def _full(match: re.Match[str]) -> Meaning:
    return _date(int(match["y"]), int(match["m"]), int(match["d"]) if match["d"] else None, match["mark"])


def _figures(match: re.Match[str]) -> Meaning:
    a, b, mark = int(match["a"]), int(match["b"]), match["dot"].strip()
    if not match["c"]:
        return _date(None, a, b, mark)
    c = int(match["c"])
    if c < 100:
        return _date(a, b, c, mark)
    return _date(c, a, b, mark) if a <= 12 else _date(c, b, a, mark)


def _era(match: re.Match[str]) -> Meaning:
    year = _YEAR_BEFORE_ERA.get(match["name"], 2000) + _number(match["nth_year"])
    if match["era_m"]:
        return _date(year, int(match["era_m"]), int(match["era_d"]), ".")
    return t.YEAR, (year, bool(match["era_fiscal"]))


def _note(match: re.Match[str]) -> Meaning:
    noted = match["noted"]
    if noted in ENGLISH_WEEKDAYS:
        return t.DAY_NOTE, ENGLISH_WEEKDAYS[noted]
    if noted.isascii():
        return WORDS.get(noted, _OTHER)
    return t.DAY_NOTE, None if noted == "祝" else _WEEK.index(noted)


def _weekdays(match: re.Match[str]) -> Meaning:
    return t.WEEKDAYS, tuple(map(_WEEK.index, match[0].partition("曜")[0].replace("祝日", "祝")))


def _latin(match: re.Match[str]) -> Meaning:
    word = match[0].rstrip(".")
    return (t.MONTH, ENGLISH_MONTHS[word]) if word in ENGLISH_MONTHS else WORDS.get(word, _OTHER)


_READERS: dict[str | None, Callable[[re.Match[str]], Meaning]] = {
    "counted": _counted,
    "clock": _clock,
    "full": _full,
    "figures": _figures,
    "year": lambda match: (t.YEAR, (_number(match["western"]), bool(match["fiscal"]))),
    "nth": lambda match: (t.NUMBER, int(match["nth_day"])),
    "number": lambda match: (t.NUMBER, _number(match[0])) if len(match[0]) <= 4 and match[0].isalnum() else _OTHER,
    "note": _note,
    "era": _era,
    "ordinal": lambda match: (t.ORDINAL, _number(match["place"])),
    "weekday": _weekdays,
    "last": lambda match: WORDS[match[0]],
    "each": lambda match: WORDS[match[0]],
    "word": lambda match: WORDS[match[0]],
    "weekdays": _weekdays,
    "link": lambda match: _OTHER,
    "latin": _latin,
}
# The parser looks this far ahead without asking whether the text has ended.
_LOOKAHEAD = 5


def tokenize(text: str) -> list[Token]:
    """The tokens of a folded text, then some of kind OTHER. Unknown words are skipped, and leave a gap of APART."""
    found = []
    before = 0
    for match in _TOKEN.finditer(text):
        kind, value = _READERS[match.lastgroup](match)
        start, end = match.span()
        gap = t.TOUCHING if start == before else t.SPACED if text[before:start].isspace() else t.APART
        found.append(Token(kind, value, start, end, gap))
        before = end
    return found + [Token(t.OTHER, None, len(text), len(text), t.APART)] * _LOOKAHEAD
