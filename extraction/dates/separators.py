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
_MONTH_LEFT_OUT = re.compile(r"/(?<=[0-9)]~/)(?=[0-9]{1,2}+(?![/月]))")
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
    if _JOINED_YEAR.search(text):
        text = _JOINED_ENGLISH.sub(lambda match: re.sub("[./-]", " ", match[0]), text)
    return text
