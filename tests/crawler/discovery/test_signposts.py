from types import SimpleNamespace

from crawler.discovery.signposts import signposts_on_page
from crawler.discovery.trails import Trails


def signposts(html):
    copy = SimpleNamespace(body=html.encode(), url="https://town.example/", content_type="text/html; charset=utf-8")
    return list(signposts_on_page(copy))


def promises(*labels):
    return [each.promise for each in signposts("".join(f'<a href="/{n}">{text}</a>' for n, text in enumerate(labels)))]


def first_taken(html, count):
    trails = Trails()
    trails.add(signposts(html))
    return [trails.take().signpost.url.rpartition("/")[2] for _ in range(count)]


def test_a_sections_pages_promise_less_beside_it_unless_they_speak_of_events():
    history, events = promises("図書館の沿革", "図書館の行事")
    _, history_beside, events_beside = promises("図書館", "図書館の沿革", "図書館の行事")
    assert 0 < history_beside < history
    assert events_beside == events


def test_a_menus_sections_are_tried_before_their_submenus_unless_one_names_events():
    submenu = '<ul><li><a href="/tax">軽自動車</a><li><a href="/events">イベント一覧</a></ul>'
    menu = f'<ul><li><a href="/life">住まい</a>{submenu}</li><li><a href="/safety">防災</a></li></ul>'
    assert first_taken(menu, 4) == ["events", "life", "safety", "tax"]


def test_a_short_list_is_tried_before_a_long_one():
    long = "".join(f'<li><a href="/{number}">窓口</a></li>' for number in range(200))
    assert first_taken(f'<ul>{long}</ul><ul><li><a href="/safety">防災</a></li></ul>', 1) == ["safety"]
