from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from w3lib.url import safe_url_string

from crawler.links.scope import is_on_site, page_key, requestable, without_session


@pytest.mark.parametrize(
    ("home", "url", "expected"),
    [
        ("http://town.example/event/", "https://www.town.example/cgi-bin/cal.cgi", True),
        ("https://www.town.example/", "http://TOWN.example:80/a", True),
        ("http://town.example/", "http://library.town.example/", False),
        ("http://town.example/", "http://town.example.other.example/", False),
        ("http://town.example/", "http://town.example@other.example/", False),
        ("http://例え.example/", "http://xn--r8jz45g.example/a", True),
        ("http://127.0.0.1:8001/", "http://127.0.0.1:8002/", False),
        ("http://isp.example/~sakura/", "http://isp.example/%7Esakura/a.html", True),
        ("http://isp.example/~sakura/", "http://isp.example/~ume/a.html", False),
    ],
)
def test_what_is_on_a_site(home, url, expected):
    assert is_on_site(url, home) is expected


def test_spellings_of_a_page_share_a_key():
    assert page_key("http://a.example/e/?y=1&m=2") == page_key("https://www.a.example/e/index.html?m=2&y=1")
    assert page_key("http://a.example/e/?m=2") != page_key("http://a.example/e/?m=3")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://a.example/祭?id=1&PHPSESSID=f00&utm_source=x", "http://a.example/%E7%A5%AD?id=1"),
        ("http://a.example/list.do;jsessionid=F00?q=%8D%D5", "http://a.example/list.do?q=%8D%D5"),
        ("http://a.example/?session_id=3&sessionid=0123456789abcdef", "http://a.example/?session_id=3"),
        ("http://a.example:port/", None),
        ("http://[broken/", None),
        ("ftp://a.example/", None),
        ("http://a.example/" + "a/" * 2000, None),
    ],
    ids=range(7),
)
def test_the_address_that_is_sent(url, expected):
    assert requestable(url) == expected


@given(
    st.from_regex(r"https?://[a-c0-9.-]{1,6}(:[0-9]{0,6})?/[a-c/.~_%; -]{0,8}(\?[a-c=&/.%]{0,6})?#?", fullmatch=True)
)
def test_a_plain_address_is_requested_as_w3lib_would_spell_it(url):
    try:
        urlsplit(url).port  # noqa: B018
        expected = without_session(urlsplit(safe_url_string(url))._replace(fragment="").geturl())
    except ValueError:
        expected = None
    assert requestable(url) == expected
