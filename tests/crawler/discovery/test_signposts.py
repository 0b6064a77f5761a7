from types import SimpleNamespace

from crawler.discovery.signposts import signposts_on_page


def promises(*labels):
    body = "".join(f'<a href="/{n}">{label}</a>' for n, label in enumerate(labels)).encode()
    copy = SimpleNamespace(body=body, url="https://town.example/", content_type="text/html; charset=utf-8")
    return [signpost.promise for signpost in signposts_on_page(copy)]


def test_a_sections_pages_promise_less_beside_it_unless_they_speak_of_events():
    history, events = promises("図書館の沿革", "図書館の行事")
    _, history_beside, events_beside = promises("図書館", "図書館の沿革", "図書館の行事")
    assert 0 < history_beside < history
    assert events_beside == events
