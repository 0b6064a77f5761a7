"""Pages of any size, to see how time and memory grow."""

from collections.abc import Callable
from datetime import date, timedelta

AS_OF = date(2027, 1, 1)


def _day(number: int) -> str:
    day = AS_OF + timedelta(days=number % 365)
    return f"{day.year}年{day.month}月{day.day}日({'月火水木金土日'[day.weekday()]})"


def _card(number: int) -> str:
    return (
        f"<li><h3><a href='/{number}.html'>第{number}回 親子工作教室</a></h3>"
        f"<p>{_day(number)} 10:00～12:00</p><p>中央公民館 第{number % 9}会議室</p></li>"
    )


def cards(count: int) -> str:
    return f"<ul>{''.join(map(_card, range(count)))}</ul>"


def rows(count: int) -> str:
    body = (f"<tr><td>{_day(n)}</td><td>第{n}回 星空観察会</td><td>中央公園</td></tr>" for n in range(count))
    return f"<table><tr><th>日時</th><th>名称</th><th>会場</th></tr>{''.join(body)}</table>"


def siblings(count: int) -> str:
    return "".join(f"<h3>第{n}回 歴史講座</h3><p>日時：{_day(n)}</p><p>会場：図書館</p>" for n in range(count))


def lines(count: int) -> str:
    return "<p>" + "".join(f"{_day(n)} 第{n}回 朝市<br>" for n in range(count)) + "</p>"


def depth(count: int) -> str:
    """A page that never closes its wrappers, so that each record lies inside the one before."""
    return "".join(f"<div><h3>第{n}回 歴史講座</h3><p>日時：{_day(n)}</p>" for n in range(count))


def nested_tables(count: int) -> str:
    """Each table's last cell holds all the tables after it."""
    return "".join(f"<table><tr><th>日時<th>名称<tr><td>{_day(n)}<td>第{n}回 星空観察会" for n in range(count))


def unclosed_link(count: int) -> str:
    return "<a href='/'>" + "<div>" * count + "".join(f"<p>{_day(n)} 第{n}回 朝市</p>" for n in range(count))


def one_day(count: int) -> str:
    items = "".join(f"<li><a href='/{n}.html'>第{n}回 歴史講座</a></li>" for n in range(count - 1))
    return f"<dl><dt>{_day(0)}</dt><dd><ul>{items}</ul></dd><dt>{_day(1)}</dt><dd>朝市</dd></dl>"


def one_spanning_day(count: int) -> str:
    body = "<tr>".join(f"<td>第{n}回 歴史講座" for n in range(count))
    return f"<table><tr><th>日時<th>名称<tr><td rowspan='65534'>{_day(0)}{body}</table>"


def lone_records(count: int) -> str:
    """No two are wrapped alike, so each date seeks its own title."""
    return "".join(f"<x-{n}><p>{_day(n)}に「第{n}回 朝市」を開催します。</p></x-{n}>" for n in range(count))


def spans_in_a_line(count: int) -> str:
    words = "".join(f"<span class='c{n % 3}'>案内{n}番</span>" for n in range(count))
    return f"<h1>夏祭り</h1><p>日時：{_day(0)}</p><p>{words}</p>"


def captions_in_a_line(count: int) -> str:
    return "<h1>夏祭り</h1><p>" + "".join(f"日時：{_day(n)} 会場：第{n}公民館 " for n in range(count)) + "</p>"


def marks_in_a_title(count: int) -> str:
    return f"<h1>夏祭り</h1><p>名称：夏祭り{'（！・' * count}の夜</p><p>日時：{_day(0)}</p>"


# Each with the smaller of the two sizes that are compared.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "records as cards": (cards, 300),
    "records as table rows": (rows, 300),
    "siblings with no wrapper": (siblings, 300),
    "lines between <br>": (lines, 300),
    "depth": (depth, 200),
    "nested tables": (nested_tables, 60),
    "depth of an unclosed link": (unclosed_link, 200),
    "events under one day": (one_day, 300),
    "rows beside one day": (one_spanning_day, 300),
    "records alone": (lone_records, 30),
    "spans in one line": (spans_in_a_line, 1000),
    "captions in one line": (captions_in_a_line, 300),
    "marks in one title": (marks_in_a_title, 10_000),
}
