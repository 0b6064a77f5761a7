"""Turns away, in one pass over the raw text, most of what holds no date: prices, telephone numbers, 第3回."""

import re

from extraction.dates import kana
from extraction.dates.characters import KANJI_NUMERALS, variants

_GAP = r"[\s\u200b\ufeff]{0,3}+"
_DOT, _COLON, _DASH, _OPEN, _CLOSE = (f"[{re.escape(variants(marks))}]" for marks in ("./", ":", "・-", "(", ")"))
_WEEKDAY = "[月火水木金土日祝⽉⽇㈪-㈰㊊-㊐㈷㊗]"
_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun"
_NAME = "|".join("".join(f"[{variants(letter)}]" for letter in name) for name in _NAMES.split())
_AM_OR_PM = rf"[{variants('ap')}]\.?[{variants('m')}]"
_LATIN = f"[{variants('abcdefghijklmnopqrstuvwxyz')}]"
_AFTER_DIGIT = rf"""
    {_GAP}(?:[年週泊]|両日|{kana.UNIT}|時(?!間)|{_WEEKDAY}|{_COLON}{_GAP}\d\d|{_DOT}{_GAP}\d|{_CLOSE}{_GAP}年|{_AM_OR_PM}
        |{_OPEN}{_GAP}(?:{_WEEKDAY}|{_NAME})|(?:{_DOT}|{_DASH}|st|nd|rd|th)?{_GAP}(?:{_NAME}))
  | (?<=[12１２][09０９]\d\d)(?:{_GAP}{_DASH}|\s){_GAP}\d\d?+(?!\d)
  | {_DASH}\d\d?{_DASH}\d\d?+(?!\d)
  | (?:(?<={_LATIN}{{3}}\d)|(?<={_LATIN}{{3}}\W\d)|(?<={_LATIN}{{3}}\W\W\d))(?:\d\d\d|\d?+)(?!\d|[,-]\d{{3}}(?:\d-|\D))
"""
_NUMERAL = f"{KANJI_NUMERALS}○元"
# One class of first characters lets the search skip all others without trying a branch.
_HINT = re.compile(
    rf"""[0-9０-９曜毎{_NUMERAL}第正隔各数来今最晦Nn](?:
        (?<=\d)(?:{_AFTER_DIGIT})
      | (?<=[曜毎晦])
      | (?<=[{_NUMERAL}])(?:{_GAP}[年月日時⽉⽇]|旦)
      | (?<=第){_GAP}[1-5１-５一二三四五](?![\d回章期部弾号])
      | (?<=正)午 | (?<=[隔各数来今])[週月] | (?<=最)[終初後] | (?<=[Nn])oon
    )""",
    re.VERBOSE,
)


def may_hold_date(text: str) -> bool:
    """A cheap test that is true of every text in which `scan` finds something."""
    return _HINT.search(text) is not None
