"""The demo's sites, each laid out in its own way. A site is a function from an address's path to a page's bytes."""

import calendar
import re
from collections.abc import Callable
from datetime import date, time, timedelta

from moyooshi.demo.programme import CITY, HALL, LIBRARY, NEIGHBOURHOOD, WEEKDAYS, Happening

Site = Callable[[str, date], bytes | None]

_CARDS_ON_A_PAGE = 3
_FULL_WIDTH_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")


def city(path: str, today: date) -> bytes | None:
    """Cards on two pages. Times and places are only on each event's own page."""
    pages = {f"/event/{1001 + number}.html": happening for number, happening in enumerate(CITY)}
    if path in pages:
        return _framed("ひばり野市", pages[path].name, _particulars(pages[path], today))
    cards = [
        f'<li class="card"><h2><a href="{address}">{happening.name}</a></h2>'
        f"<p>開催日：{_era_day(happening, today)}</p><p>{happening.about}</p></li>"
        for address, happening in pages.items()
    ]
    if path == "/event/":
        shown, pager = cards[:_CARDS_ON_A_PAGE], '1 <a href="index.p2.html">2</a> <a href="index.p2.html">次へ</a>'
    elif path == "/event/index.p2.html":
        shown, pager = cards[_CARDS_ON_A_PAGE:], '<a href="./">前へ</a> <a href="./">1</a> 2'
    else:
        return None
    return _framed("ひばり野市", "イベント情報", f'<ul>{"".join(shown)}</ul><p class="pager">{pager}</p>')


def library(path: str, today: date) -> bytes | None:
    """One table, whose headers name the fee, the booking and the contact."""
    if path != "/gyoji.html":
        return None
    rows = [_row("th", "日時", "行事名", "場所", "費用", "申込", "問い合わせ")]
    rows += [
        _row("td", f"{it.day_in_words(today)}<br>{_hours(it)}", it.name, it.venue, it.fee, it.booking, it.contact)
        for it in LIBRARY
    ]
    return _framed("ひばり野市立図書館", "行事のご案内", f"<table>{''.join(rows)}</table>")


def hall(path: str, today: date) -> bytes | None:
    """A month grid that goes on for ever in both directions."""
    pages = {f"/stage/{number}.html": happening for number, happening in enumerate(HALL, 1)}
    if path in pages:
        return _framed("ひばり野文化ホール", pages[path].name, _particulars(pages[path], today))
    asked = re.fullmatch(r"/calendar/(?:\?year=(20\d\d)&month=(1[0-2]|[1-9]))?", path)
    if not asked:
        return None
    month = date(int(asked[1]), int(asked[2]), 1) if asked[1] else today.replace(day=1)

    def cell(day: date) -> str:
        links = (f'<p><a href="{address}">{it.name}</a></p>' for address, it in pages.items() if it.day(today) == day)
        return f"<span>{day.day}</span>{''.join(links)}" if day.month == month.month else ""

    def link(day: date, text: str) -> str:
        return f'<a href="/calendar/?year={day.year}&amp;month={day.month}">{text}</a>'

    weeks = calendar.Calendar(calendar.SUNDAY).monthdatescalendar(month.year, month.month)
    rows = [_row("th", WEEKDAYS[-1], *WEEKDAYS[:-1]), *(_row("td", *map(cell, week)) for week in weeks)]
    steps = f"{link(month - timedelta(days=1), '前の月')} {link(month + timedelta(days=31), '次の月')}"
    grid = f"<h2>{month.year}年{month.month}月</h2><p>{steps}</p><table>{''.join(rows)}</table>"
    return _framed("ひばり野文化ホール", "催し物カレンダー", grid)


def neighbourhood(path: str, today: date) -> bytes | None:
    """Written by hand long ago: lines split by <br>, in EUC-JP that nothing declares."""
    if path != "/~sakuradai/":
        return None
    notices = "".join(
        f"<b>■{it.name}</b><br>\n"
        + f"　日時：{it.day_in_words(today)}　{_spoken(it.start)}から<br>\n".translate(_FULL_WIDTH_DIGITS)
        + f"　場所：{it.venue}<br><br>\n"
        for it in NEIGHBOURHOOD
    )
    return (
        '<html><head><title>桜台町内会のホームページ</title></head>\n<body bgcolor="#ffffee">\n'
        '<center><font size="5" color="green">桜台町内会へようこそ</font></center><hr>\n'
        f'<font size="4">これからの行事</font><br><br>\n{notices}'
        "みなさまのご参加をお待ちしております。<hr></body></html>"
    ).encode("euc_jp")


# Each site with its name and the path of its list of events.
SITES: tuple[tuple[Site, str, str], ...] = (
    (city, "ひばり野市", "/event/"),
    (library, "ひばり野市立図書館", "/gyoji.html"),
    (hall, "ひばり野文化ホール", "/calendar/"),
    (neighbourhood, "桜台町内会", "/~sakuradai/"),
)


def _framed(site_name: str, title: str, content: str) -> bytes:
    return (
        f'<!DOCTYPE html><html lang="ja"><head><meta charset="utf-8"><title>{title}｜{site_name}</title></head><body>'
        f'<header><p>{site_name}</p><nav><a href="/">ホーム</a> <a href="/access.html">交通案内</a></nav></header>'
        f"<main><h1>{title}</h1>{content}</main><footer><p>このサイトは架空のものです。</p></footer></body></html>"
    ).encode()


def _particulars(happening: Happening, today: date) -> str:
    facts = {
        "日時": f"{_era_day(happening, today)} {_hours(happening)}",
        "会場": happening.venue,
        "費用": happening.fee,
        "申込": happening.booking,
        "問い合わせ": happening.contact,
    }
    return (
        f"<p>{happening.about}</p><dl>{''.join(f'<dt>{key}</dt><dd>{fact}</dd>' for key, fact in facts.items())}</dl>"
    )


def _row(tag: str, *cells: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"


def _era_day(happening: Happening, today: date) -> str:
    return f"令和{happening.day(today).year - 2018}年{happening.day_in_words(today)}"


def _hours(happening: Happening) -> str:
    return f"{happening.start:%H:%M}～{happening.end:%H:%M}"


def _spoken(hour: time) -> str:
    return f"午前{hour.hour}時" if hour.hour < 12 else f"午後{hour.hour - 12}時"
