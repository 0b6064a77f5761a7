from itertools import product

from extraction.dates.lexer import tokenize
from extraction.dates.parser import parse
from extraction.dates.plain_day import read_plain_day


def test_the_short_cut_agrees_with_the_parser():
    months, days = ("", "2月", "09月 ", "2026年12月", "2026年 1月"), ("1日", "03日", "31日")
    for text in map("".join, product(months, days, ("", "(日)", " (月曜日)", "(土曜)"))):
        assert [read_plain_day(text)] == parse(text, tokenize(text))
