"""Text to tokens, by one regular expression. Every repeat in it is bounded or possessive, so time is linear."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from itertools import groupby

from extraction.dates import tokens as t
from extraction.dates.characters import KANJI_NUMERALS, number
from extraction.dates.kana import in_kanji
from extraction.dates.schedule import JAPAN
from extraction.dates.separators import respell
from extraction.dates.tokens import Token
from extraction.dates.words import ENGLISH_WEEKDAYS, PADDED, WORDS

Meaning = tuple[str, object]

_OTHER = (t.OTHER, None)
_WEEK = t.WEEKDAY_LETTERS
_YEAR_BEFORE_ERA = {
    **dict.fromkeys(("令和", "r", "㋿"), 2018),
    **dict.fromkeys(("平成", "h", "㍻"), 1988),
    "昭和": 1925,
    "大正": 1911,
    "明治": 1867,
    "'": 2000,
}
# The parser looks this far ahead without asking whether the text has ended.
_LOOKAHEAD = 5


def _any_of(words: list[str]) -> str:
    """A pattern for the longest of `words` that branches once on the first character."""
    groups = groupby(sorted(words, key=lambda word: (word[0], -len(word))), key=lambda word: word[0])
    return "|".join(f"{re.escape(head)}(?:{'|'.join(re.escape(w[1:]) for w in group)})" for head, group in groups)


@cache
def _token_pattern() -> re.Pattern[str]:
    """Compiled on first use, so that commands which read no page start sooner."""
    signs = [word for word in WORDS if not (word.isascii() and word.isalpha())]
    initials = re.escape("".join(sorted({word[0] for word in (*signs, *_YEAR_BEFORE_ERA)})))
    kanji, era = KANJI_NUMERALS, "|".join(_YEAR_BEFORE_ERA)
    _ = "[ ]{0,3}+"
    n = f"(?:[0-9]{{1,2}}+|[{kanji}]{{1,3}}+)"
    year = "(?:19|20)[0-9][0-9]"
    gloss = rf"(?:{_}\((?:西暦|{era})?{_}(?:[0-9]{{1,4}}|元)(?:年度?)?\))?"  # 令和7(2025)年
    holiday = r"祝[祭休]?日?|[休祭]日?|振り?替?え?休?日?|㊗|hol[a-z.]{0,4}|[^()\n]{1,5}の日|元[日旦]"
    padded = "|".join("[ ]{1,6}+".join(word) for word in PADDED.split())
    return re.compile(
        rf"""(?=[0-9a-z.第全計同翌{kanji}{_WEEK}{initials}])(?:
        (?:[同翌]月?(?=[0-9]))?(?=[0-9{kanji}])(?:
            (?P<counted>(?P<count>{n}){_}(?P<unit>月(?!曜)|日(?![曜目])間?|両日|週[間目]?))
          | (?P<stay>{n}泊{_}(?P<stay_days>{n})日間?)
          | (?P<clock>(?P<hour>{n}){_}(?::{_}(?P<minute>[0-5][0-9])(?::[0-5][0-9])?(?![0-9])分?
                |時(?![間代点限])(?:{_}(?P<minutes>{n}){_}分(?!間)|(?P<half>半)|(?P<bare>[0-5][0-9])(?![\w:]))?))
          | (?P<stamp>{year}-[0-9][0-9]-[0-9][0-9]t[0-9][0-9]:[0-9:.]{{2,12}}+(?:z|\+[0-9][0-9]:?[0-9][0-9])?)
          | (?P<full>(?P<y>{year}){_}(?P<mark>[./・-]){_}(?P<m>[01]?[0-9])
                (?:{_}[./・-]{_}(?P<d>[0-3]?[0-9]))?(?![0-9]|:[0-9]|{_}月{_}[0-9]{{1,2}}{_}日))
          | (?P<figures>(?P<a>[0-9]{{1,2}})(?P<dot>[ ]?[./][ ]?)(?P<b>[0-9]{{1,2}})
                (?:(?P=dot)(?P<c>{year}|[0-9]{{1,2}}))?(?![0-9時]|:[0-9]|月[0-9のはに上中下号]|\.[0-9]))
          | (?P<year>(?P<western>{year}|二[〇○][○{kanji}]{{2}}|[0-9]{{1,2}}){gloss}{_}
                年(?![間生前後目代])(?P<fiscal>度)?{gloss})
          | (?P<nth>(?P<nth_day>[0-3]?[0-9])(?:st|nd|rd|th)(?![a-z]))
          | (?P<number>[0-9]++(?:,[0-9]{{3}}(?![0-9]))*+(?:\.[0-9]++)*+|[{kanji}]++))
      | (?P<bracketed>(?<=月)\((?P<bracketed_day>[12][0-9]|3[01]|[1-9])\)日)
      | (?P<note>\({_}(?:祝日?[・,/、 ]|祝(?!日))?(?P<noted>[{_WEEK}]|[a-z]{{3,9}}+)(?:曜日?|\.|(?<=祝)日)?
            (?:{_}[・,/、]?{_}(?:{holiday}))?{_}\))
      | (?P<era>(?P<name>{era})\.?{_}(?P<nth_year>{n}|元){gloss}
            (?:{_}年(?![代生])(?P<era_fiscal>度)?{gloss}
                |\.(?=[0-9]{{1,2}}月)|[./-](?P<era_m>[01]?[0-9])[./-](?P<era_d>[0-3]?[0-9])(?![0-9])))
      | (?P<ordinal>第{_}(?P<place>[1-5一二三四五])(?![0-9十])(?:週目?|番目)?)
      | (?P<dot_list>(?<=第[1-5])\.)
      | (?P<times>[全計]{_}(?P<how_many>{n}){_}回)
      | (?P<padded>(?:{padded})(?![^\W0-9]))
      | (?P<weekday>[月火水木金土日]{{1,7}}+曜日?)
      | (?P<before_weekday>最終(?=日曜)|毎(?=[月日]曜|週末))
      | (?P<word>(?!(?<=[ァ-ヶ])ー)(?:{_any_of(signs)}))
      | (?P<weekdays>(?<![^\W0-9a-zのとはび週毎日一二三四五終])[{_WEEK}]{{1,8}}+(?![^\W0-9a-zぁ-ん開休限午除定]))
      | (?P<link>https?://[!-~]++)
      | (?P<latin>[a-z]++\.?)
        )""",
        re.VERBOSE,
    )


def _counted(match: re.Match[str]) -> Meaning:
    count, unit = number(match["count"]), match["unit"]
    if unit in ("日", "両日"):
        return (t.DAY, count) if 1 <= count <= 31 else _OTHER
    if unit == "月":
        return (t.MONTH, count) if 1 <= count <= 12 else _OTHER
    if unit in ("週", "週目"):
        return t.WEEK, count
    return t.DAYS_LONG, count * 7 if unit == "週間" else count


def _clock(match: re.Match[str]) -> Meaning:
    hour = number(match["hour"])
    minute = 30 if match["half"] else number(match["minute"] or match["minutes"] or match["bare"] or "0")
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
    year = _YEAR_BEFORE_ERA[match["name"]] + number(match["nth_year"])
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


def _number(match: re.Match[str]) -> Meaning:
    return (t.NUMBER, number(match["number"])) if len(match[0]) <= 4 and match[0].isalnum() else _OTHER


_READERS: dict[str | None, Callable[[re.Match[str]], Meaning]] = {
    "counted": _counted,
    "stay": lambda match: (t.DAYS_LONG, number(match["stay_days"])),
    "clock": _clock,
    "full": _full,
    "figures": _figures,
    "year": lambda match: (t.YEAR, (number(match["western"]), bool(match["fiscal"]))),
    "nth": lambda match: (t.NUMBER, int(match["nth_day"])),
    "number": _number,
    "bracketed": lambda match: (t.DAY, int(match["bracketed_day"])),
    "note": _note,
    "era": _era,
    "ordinal": lambda match: (t.ORDINAL, number(match["place"])),
    "dot_list": lambda match: (t.LIST, None),
    "times": lambda match: (t.COUNT, number(match["how_many"])),
    "padded": lambda match: WORDS[match[0].replace(" ", "")],
    "weekday": _weekdays,
    "before_weekday": lambda match: WORDS[match[0]],
    "weekdays": _weekdays,
    "link": lambda match: _OTHER,
    "latin": lambda match: WORDS.get(match[0].rstrip("."), _OTHER),
}


# Looking up the commonest spellings is several times faster than reading their parts.
_SPELLINGS: dict[str, Meaning] = {
    **WORDS,
    **{f"{n:0{width}}": (t.NUMBER, n) for n in range(32) for width in (1, 2)},
    **{f"{n:0{width}}月": (t.MONTH, n) for n in range(1, 13) for width in (1, 2)},
    **{f"{n:0{width}}日": (t.DAY, n) for n in range(1, 32) for width in (1, 2)},
    **{f"{n}年": (t.YEAR, (n, False)) for n in range(2000, 2050)},
    **{f"({_WEEK[day]}{unit})": (t.DAY_NOTE, day) for day in range(7) for unit in ("", "曜", "曜日")},
    **{f"{n // 60}:{n % 60:02}": (t.CLOCK, n) for n in range(0, 24 * 60, 15)},
}


def _stamp(match: re.Match[str], gap: int) -> list[Token]:
    """An ISO 8601 moment as a day and a time in Japan. Midnight is how software writes a day with no time."""
    start, end = match.span()
    try:
        moment = datetime.fromisoformat(match["stamp"].upper())
    except ValueError:
        return [Token(t.OTHER, None, start, end, gap)]
    timed = moment.hour or moment.minute
    moment = moment.astimezone(JAPAN) if moment.tzinfo and timed else moment
    middle = start + len("2026-10-03T") if timed else end
    day = Token(t.FIGURES, (moment.year, moment.month, moment.day, "-"), start, middle, gap)
    return [day, Token(t.CLOCK, moment.hour * 60 + moment.minute, middle, end, t.TOUCHING)] if timed else [day]


def tokenize(text: str) -> list[Token]:
    """The tokens of a folded text, then some of kind OTHER. Unknown words are skipped, and leave a gap of APART."""
    found = []
    before = 0
    text = respell(in_kanji(text))
    for match in _token_pattern().finditer(text):
        start, end = match.span()
        gap = t.TOUCHING if start == before else t.SPACED if text[before:start].isspace() else t.APART
        before = end
        meaning = _SPELLINGS.get(match[0])
        if meaning is None and match.lastgroup == "stamp":
            found += _stamp(match, gap)
        else:
            kind, value = meaning or _READERS[match.lastgroup](match)
            found.append(Token(kind, value, start, end, gap))
    return found + [Token(t.OTHER, None, len(text), len(text), t.APART)] * _LOOKAHEAD
