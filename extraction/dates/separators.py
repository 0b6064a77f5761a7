"""Gives the parts of a date their usual marks, so that the lexer reads one spelling."""

import re
from itertools import pairwise

# Dots and dashes that are no decimal point or range: 1/23.24, 1月23.24日, 3.Oct.2026, 03-Oct-2026, Oct.3.2026.
_DOTTED_DAYS = re.compile(r"[/月](?<=[0-9].)(?<![0-9]{3}.)([0-9]{1,2}(?:\.[0-9]{1,2}){1,9}+)(?![0-9/月:時])")
_MONTH_NAME = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
_JOINED_ENGLISH = re.compile(
    rf"(?<![0-9a-z./-])(?:[0-9]{{1,2}}[./-]{_MONTH_NAME}|{_MONTH_NAME}[./-][0-9]{{1,2}})[./-](?=20[0-9][0-9])"
)
# Marks left over from another spelling: 2026/8月上旬, 4/5～/7.
_YEAR_BEFORE_MONTH = re.compile(r"/(?<=20[0-9][0-9]/)(?=[0-9]{1,2}月(?!曜))")
_MONTH_LEFT_OUT = re.compile(r"/(?<=[0-9)]~/)(?=[0-9])")
# Pages for children spell the units in kana: 12がつ13にち(どようび)2じから.
_IN_KANA = re.compile(r"がつ(?<=[0-9]..)|じ(?<=[0-9].)(?=から|はん|~)")
_KANA_UNIT = re.compile(r"(?<=[0-9])(?:がつ|にち|じはん|じ(?![ぁ-ん])|じ(?=から|まで))")
_KANA_WEEKDAY = re.compile(r"(?<=\()(げつ|か|すい|もく|きん|ど|にち)(?:ようび)?(?=\))")
_UNITS = {"がつ": " 月", "にち": " 日", "じ": "時", "じはん": " 時半"}
_WEEKDAYS = {"げつ": "月", "か": "火", "すい": "水", "もく": "木", "きん": "金", "ど": "土", "にち": "日"}
_JOINED_YEAR = re.compile(r"[./-]20[0-9][0-9]")
# Days listed with dots are a week apart at most; 10/3.26 may as well end in a year.
_LONGEST_STEP = 7


def _list_days(match: re.Match[str]) -> str:
    days = map(int, match[1].split("."))
    return match[0].replace(".", "・") if all(0 < b - a <= _LONGEST_STEP for a, b in pairwise(days)) else match[0]


def respell(text: str) -> str:
    """`text` with the usual marks between the parts of a date, at the same offsets."""
    if "." in text:
        text = _DOTTED_DAYS.sub(_list_days, text)
    if "/" in text:
        text = _MONTH_LEFT_OUT.sub(" ", _YEAR_BEFORE_MONTH.sub("年", text))
    if _IN_KANA.search(text):
        text = _KANA_UNIT.sub(lambda match: _UNITS[match[0]], text)
        text = _KANA_WEEKDAY.sub(lambda match: _WEEKDAYS[match[1]].center(len(match[0])), text)
    if _JOINED_YEAR.search(text):
        text = _JOINED_ENGLISH.sub(lambda match: re.sub("[./-]", " ", match[0]), text)
    return text
