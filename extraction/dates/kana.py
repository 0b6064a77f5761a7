"""Pages for children spell a date's units in kana: 12がつ13にち(どようび)2じから."""

import re

# After a digit. 3じかん is a length of time, and 5じゃ no unit at all.
UNIT = r"がつ|にち(?![かめ])|じ(?:はん|(?=から|まで|[^ぁ-ん]|$))"
_UNIT = re.compile(rf"([0-9])({UNIT})")
_WEEKDAY = re.compile(r"(?<=\()(げつ|か|すい|もく|きん|ど|にち)(?:ようび)?(?=\))")
_UNITS = {"がつ": " 月", "にち": " 日", "じ": "時", "じはん": " 時半"}
_WEEKDAYS = {"げつ": "月", "か": "火", "すい": "水", "もく": "木", "きん": "金", "ど": "土", "にち": "日"}


def in_kanji(text: str) -> str:
    """`text` with such units and weekdays in kanji, padded to the same offsets."""
    if "じ" not in text and "がつ" not in text and "にち" not in text:
        return text
    text, changes = _UNIT.subn(lambda match: match[1] + _UNITS[match[2]], text)
    return _WEEKDAY.sub(lambda match: _WEEKDAYS[match[1]].center(len(match[0])), text) if changes else text
