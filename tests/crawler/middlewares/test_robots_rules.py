import pytest

from crawler.middlewares.robots_rules import PARSED_BYTES, read_rules

ALL = "User-agent: *\n"


def allows(robots_txt, path):
    body = robots_txt.encode() if isinstance(robots_txt, str) else robots_txt
    return read_rules(body, "moyooshi").can_fetch(f"https://town.example{path}", "moyooshi")


@pytest.mark.parametrize(
    ("robots_txt", "allowed", "forbidden"),
    [
        (ALL + "Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c", "/a/b/d", "/a/b/c"),
        (ALL + "Disallow: /a\nAllow: /a\nDisallow: /b", "/a", "/b"),
        (ALL + "Disallow: /*.php$", "/a.php?b", "/a/b.php"),
        (ALL + "Disallow: /Event", "/event", "/Event"),
        (ALL + "Disallow: /a # and not /b", "/b", "/a"),
        (ALL + "Disallow: /催し", "/%E5%82%AC", "/%E5%82%AC%E3%81%97"),
        (ALL + "Disallow: /%e5%82%ac", "/", "/%E5%82%AC"),
        (ALL + "Disallow: /%7Ehall", "/hall", "/~hall"),
        (ALL + "Disallow: /a%2Fb", "/a/b", "/a%2Fb"),
        (ALL + "Disallow: /a%2A", "/ab", "/a*"),
        ((ALL + "Disallow: /行事 # 非公開").encode("cp932"), "/s", "/%8Ds%8E%96"),
        ((ALL + "Disallow: /あ").encode("euc-jp"), "/", "/%A4%A2"),
        ("\ufeff" + ALL + "Disallow: /a", "/b", "/a"),
        ("User-agent: *\rDisallow: /\rUser-agent: moyooshi\rDisallow: /a", "/b", "/a"),
        ("Disallow: /b\n" + ALL + "Nonsense\nSitemap: /map.xml\n\nDisallow: /a", "/b", "/a"),
        (ALL + "Disallow: /\nUSER-AGENT: Moyooshi\nDisallow: /a", "/b", "/a"),
        (ALL + "Disallow: /\nUser-agent: moyooshi/1.0\nDisallow: /a", "/b", "/a"),
        ("User-agent: moyo\nUser-agent: moyooshi-news\nDisallow: /b\n" + ALL + "Disallow: /a", "/b", "/a"),
        ("User-agent: moyooshi\nUser-agent: other\nDisallow: /a", "/b", "/a"),
        ("User-agent: moyooshi\nAllow: /a/b\n" + ALL + "Allow: /\nUser-agent: moyooshi\nDisallow: /a", "/a/b", "/a"),
        (ALL + "Disallow: /", "/robots.txt", "/"),
    ],
)
def test_rules_are_matched_as_rfc_9309_says(robots_txt, allowed, forbidden):
    assert allows(robots_txt, allowed)
    assert not allows(robots_txt, forbidden)


def test_an_empty_group_of_our_own_allows_everything():
    assert allows("User-agent: moyooshi\nDisallow:\n" + ALL + "Disallow: /", "/a")


def test_a_long_file_is_read_up_to_its_last_whole_line_within_the_limit():
    within = (ALL + "#").ljust(PARSED_BYTES - len("\nDisallow: /a\nDisallow: /"), "#") + "\nDisallow: /a\nDisallow: /"
    assert not allows(within + "private\n", "/a")
    assert allows(within + "private\n", "/b")
    assert not allows(within + "\n", "/b")
