"""One site through every change in its events' lives, over five real crawls."""

from datetime import timedelta

import pytest

from storage import clock
from storage.merging.standing import MISSED, UNCONFIRMED
from tests.crawler.running import every_event, python
from tests.crawler.web import Reply, Web, card, day_in_words, detail, listing, redirect

# The command, with its clock moved on by some days.
LATER = """
import datetime, sys, moyooshi.cli, storage.clock
now, days = storage.clock.now, int(sys.argv.pop(1))
storage.clock.now = lambda: now() + datetime.timedelta(days=days)
moyooshi.cli.main()
"""


def day(days_ahead):
    return (clock.today() + timedelta(days=days_ahead)).isoformat()


def noted(html, note):
    return html.replace("</li>", f"<p>{note}</p></li>")


def tagged(html):
    return Reply(html, headers={"ETag": f'"{hash(html)}"'})


def pair(topic, days_ahead, **options):
    return listing(card(f"{topic}教室", days_ahead), card(f"{topic}まつり", days_ahead + 1), **options)


DANCE = card("納涼盆踊り", 40).replace(" 14:00", f"・{day_in_words(41)} 14:00")
STEADY = card("星空観察会", 12, "/stars"), card("親子料理教室", 30, "/cooking", is_whole=False)
AT_FIRST = {
    "/": listing(
        *STEADY,
        *(card("陶芸体験", 20), card("人形劇公演", 21), card("花火大会", 22), card("写生大会", 23), DANCE),
        *(card("秋の音楽会", 24), card("古本市", 25), card("凧あげ大会", 26), card("朝市", 2), card("餅つき大会", 3)),
        links={"2": "?page=2", "3": "?page=3", "4": "?page=4", "5": "?page=5", "6": "?page=6", "7": "?page=7"},
    ),
    "/stars": detail("星空観察会", 12),
    "/cooking": detail("親子料理教室", 30),
    "/?page=2": pair("茶道", 50),
    "/?page=3": pair("書道", 52),
    "/?page=4": pair("華道", 54),
    "/?page=5": pair("剣道", 56),
    "/?page=6": pair("弓道", 58),
    "/?page=7": pair("柔道", 60),
}
EDITED = (
    *STEADY,
    *(card("【満員御礼】陶芸体験", 20), card("【中止】人形劇公演", 21), card("秋の音楽会", 34), card("朝市", 32)),
    noted(card("花火大会", 22), "荒天により中止となりました。"),
    noted(card("写生大会", 23), "雨天中止"),
    noted(DANCE, f"{(clock.today() + timedelta(days=41)).day}日は中止となりました。"),
)
LINKS = {"4": "?page=4", "5": "?page=5", "6": "?page=6"}
A_WEEK_ON = {
    "/": tagged(listing(*EDITED, links=LINKS)),
    "/stars": detail("【中止】星空観察会", 12),
    "/cooking": detail("【延期】親子料理教室", 30),
    "/?page=2": listing(card("茶道教室", 50), card("香道教室", 49)),  # no longer linked
    "/?page=3": Reply(status=410),
    "/?page=4": Reply(status=403),
    "/?page=5": "<h1>イベント情報</h1><p>予定はありません。</p>",
    "/?page=6": redirect("/maintenance"),
    "/maintenance": "<h1>ただいまメンテナンス中です</h1>",
    "/?page=7": redirect("/judo"),
    "/judo": listing(card("柔道教室", 60), card("合気道教室", 62)),
}


class Round:
    def __init__(self, events, hits):
        self.events, self.statuses = events, {hit.path: hit.status for hit in hits}

    def __getitem__(self, name):
        (event,) = self.all(name)
        return event

    def all(self, name):
        return [event for event in self.events if name in event["name"]]

    def state(self, name):
        return self[name]["status"], self[name]["check"]


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    database = tmp_path_factory.mktemp("life") / "db"
    with Web() as web:
        server = web.serve(dict(AT_FIRST))

        def once(days_later, *options):
            server.hits.clear()
            run = python("-c", LATER, days_later, "crawl", "--db", database, "--delay", "0", server.url, *options)
            assert run.status == 0, run.out
            return Round(every_event(database), server.hits)

        results = {"first": once(0)}
        server.pages.update(A_WEEK_ON)
        results["edited"] = once(7)
        results["cut short"] = once(7, "--max-pages", "3")
        results["again"] = once(8)
        server.pages["/"] = listing(*EDITED, card("古本市", 25), links=LINKS)
        server.pages.update({path: AT_FIRST[path] for path in ("/?page=3", "/?page=5")})
        results["returned"] = once(9)
        return results


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("陶芸体験", "scheduled"),
        ("写生大会", "scheduled"),
        ("人形劇公演", "cancelled"),
        ("花火大会", "cancelled"),
        ("星空観察会", "cancelled"),
        ("親子料理教室", "postponed"),
    ],
)
def test_a_badge_or_a_remark_changes_the_status_and_not_the_id(rounds, name, status):
    assert rounds["first"].state(name) == ("scheduled", None)
    for later in ("edited", "returned"):
        assert (rounds[later][name]["id"], rounds[later].state(name)) == (rounds["first"][name]["id"], (status, None))


def test_one_day_is_cancelled_alone(rounds):
    held, called_off = rounds["edited"].all("納涼盆踊り")
    assert (held["id"], held["end_date"], held["status"]) == (rounds["first"]["納涼盆踊り"]["id"], day(40), "scheduled")
    assert (called_off["start_date"], called_off["status"]) == (day(41), "cancelled")


def test_an_own_page_is_read_only_as_its_day_comes_near(rounds):
    assert "/stars" not in rounds["first"].statuses
    assert rounds["edited"].statuses["/stars"] == 200


def test_a_coming_day_moves_and_raises_the_sequence(rounds):
    before, after = rounds["first"]["秋の音楽会"], rounds["returned"]["秋の音楽会"]
    assert (after["id"], after["start_date"], after["sequence"]) == (before["id"], day(34), before["sequence"] + 1)


def test_a_past_event_stays_as_it_was_and_the_next_date_is_new(rounds):
    past, coming = rounds["returned"].all("朝市")
    assert (past, coming["start_date"]) == (rounds["first"]["朝市"], day(32))
    assert rounds["returned"]["餅つき大会"] == rounds["first"]["餅つき大会"]


@pytest.mark.parametrize("name", ["古本市", "凧あげ大会", "茶道まつり", "書道教室", "柔道まつり"])
def test_an_event_is_checked_when_missed_and_unlisted_after_two_complete_crawls(rounds, name):
    assert rounds["again"].statuses["/"] == 304
    states = [rounds[when].state(name) for when in ("edited", "cut short", "again")]
    assert states == [("scheduled", MISSED), ("scheduled", MISSED), ("unlisted", MISSED)]


@pytest.mark.parametrize("name", ["古本市", "書道教室", "剣道教室"])
def test_an_event_that_returns_is_scheduled_again(rounds, name):
    assert rounds["returned"].state(name) == ("scheduled", None)
    assert rounds["returned"][name]["id"] == rounds["first"][name]["id"]


@pytest.mark.parametrize("name", ["華道教室", "茶道教室", "柔道教室"])
def test_a_page_that_fails_is_unlinked_or_moves_keeps_its_events(rounds, name):
    assert {(each[name]["id"], each.state(name)) for each in rounds.values()} == {
        (rounds["first"][name]["id"], ("scheduled", None))
    }


@pytest.mark.parametrize("name", ["剣道教室", "弓道教室"])
def test_a_page_that_gives_nothing_unlists_nothing_but_is_doubted_in_the_end(rounds, name):
    assert [rounds[when].state(name) for when in ("edited", "again")] == [
        ("scheduled", None),
        ("scheduled", UNCONFIRMED),
    ]
