from datetime import date
from itertools import product

from extraction.dates import Phrase, phrase
from extraction.dates.plain_day import read_plain_day

CAPTIONS = ("", "日時:", "会期: ", "開催期間:")
DAYS = ("1日", "09月 03日(日)", "2月31日", "2026年12月5日 (月曜日)", "2026年 1月10日(土曜)")
ENDS = ("", "~6日", " ~ 1月4日(日)", "~2027年2月1日")
HOURS = ("", "9:00", " 14:00~", " 10:30~16:00", "18:00~9:00")


def test_the_short_cut_agrees_with_the_parser(monkeypatch):
    monkeypatch.setattr(phrase, "read_plain_day", lambda text: None)
    texts = list(map("".join, product(CAPTIONS, DAYS, ENDS, HOURS)))
    shortened = {text: clauses for text in texts if (clauses := read_plain_day(text))}
    assert len(shortened) > len(texts) / 2
    for text, clauses in shortened.items():
        short, parsed = Phrase(text, clauses), Phrase(text, phrase._clauses(text))
        assert short.mentions == parsed.mentions, text
        assert short.resolve(date(2026, 9, 1)) == parsed.resolve(date(2026, 9, 1)), text
