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


# Each with the smaller of the two sizes that are compared.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "records as cards": (cards, 300),
    "records as table rows": (rows, 300),
    "siblings with no wrapper": (siblings, 300),
    "lines between <br>": (lines, 300),
    "depth": (depth, 200),
}
