"""`sites` and `status`. Nothing here starts a crawl of a shipped site."""

import json
import re
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from crawler.report import SiteReport
from moyooshi.cli import main
from moyooshi.operating.claiming import count_due
from moyooshi.operating.config import Config, Feed
from moyooshi.operating.finishing import finish_round
from moyooshi.operating.outcomes import record_outcomes
from seeds.lists import Seed, shipped_seeds
from tests.crawler.running import crawl
from tests.crawler.web import Web, events
from tests.storage.world import CITY, NEXT_TOWN, record


@pytest.fixture
def say(world):
    return lambda *words: CliRunner().invoke(main, [*words, "--db", world.location], catch_exceptions=False)


@pytest.fixture
def listed(say):
    def listed(*options):
        return list(map(json.loads, say("sites", "list", "--format", "jsonl", *options).stdout.splitlines()))

    return listed


def fail_for_days(world, *seeds):
    for _ in range(3):
        record_outcomes(world.database, [SiteReport(seed, failure="it is down", is_finished=True) for seed in seeds])
        world.wait(2)


def test_a_prefecture_brings_its_listings_and_home_pages_and_fetches_nothing(say, listed, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert say("sites", "add", "--prefecture", "岡山").exit_code == 0
    sites = listed()
    assert {site["prefecture"] for site in sites} == {"岡山県"}
    assert len(sites) == len(shipped_seeds("岡山県")) + 28  # the prefecture and its 27 municipalities
    assert [site["municipality"] for site in sites if site["name"] == "倉敷市"] == ["倉敷市"]
    assert f"besides {len(sites)} already there" in say("sites", "add", "--all").stderr
    assert len(listed()) == len(shipped_seeds()) + 1788
    assert "2 sites are called 府中市" in say("sites", "pause", "府中市").stderr
    assert f"Paused {len(sites)} sites" in say("sites", "pause", "--prefecture", "岡山県").stderr


def test_a_paused_site_is_not_due_until_it_is_resumed_even_if_added_again(say, world):
    say("sites", "add", CITY.url)
    say("sites", "pause", "http://www.city.example/events")
    assert "Left 1 site paused" in say("sites", "add", CITY.url).stderr
    assert count_due(world.database, world.now()) == 0
    say("sites", "resume", "--all")
    assert count_due(world.database, world.now()) == 1


def test_removing_keeps_the_events_and_adding_again_brings_the_site_back(say, listed, world):
    world.store(record("朝市", "5月9日"))
    say("sites", "add", CITY.url)
    before = listed(), world.events()
    assert "Stored events stay" in say("sites", "remove", "みどり市").stderr
    assert (listed(), world.events(), count_due(world.database, world.now())) == ([], before[1], 0)
    say("sites", "add", CITY.url)
    assert (listed(), world.events()) == before


def test_adding_a_crawled_site_with_its_area_places_its_events(say, world):
    world.store(record("朝市", "5月9日"), seed=Seed(CITY.url))
    say("sites", "add", CITY.url, "--prefecture", "岡山県")
    assert world.events()[0]["prefecture"] == "岡山県"


@pytest.mark.parametrize("command", [["sites", "list"], ["status"]])
def test_an_address_is_not_folded_in_a_pipe(say, command):
    address = "https://www.town.kibichuo.example.jp/kanko-bunka-sports/event/calendar/"
    say("sites", "add", address)
    assert address in say(*command).stdout


def test_a_suggested_site_is_given_with_its_name(say):
    say("sites", "add", "--prefecture", "岡山県")
    assert "(倉敷市)" in say("sites", "pause", "倉敷").stderr


def test_one_unknown_site_changes_none(say, listed):
    say("sites", "add", CITY.url, NEXT_TOWN.url)
    result = say("sites", "remove", NEXT_TOWN.url, "city.example")
    assert result.exit_code == 1 and f"did you mean {CITY.url}?" in result.stderr
    assert len(listed()) == 2


@pytest.mark.parametrize("words", [["add"], ["add", "--all", "a.example"], ["remove"], ["pause", "--all", "a"]])
def test_the_sites_must_be_named_in_one_way(say, words):
    assert say("sites", *words).exit_code == 2


@pytest.mark.parametrize("words", [["run", "--once"], ["status"], ["sites", "list"]])
def test_a_mistyped_database_is_not_created(words, tmp_path):
    result = CliRunner().invoke(main, [*words, "--db", str(tmp_path / "typo.db")])
    assert result.exit_code == 1 and "`moyooshi sites add" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_trouble_needs_a_person_until_it_is_acknowledged_or_its_site_paused(say, world, tmp_path):
    feed = tmp_path / "absent" / "a.csv"
    say("sites", "add", NEXT_TOWN.url)
    fail_for_days(world, CITY, NEXT_TOWN)
    finish_round(world.database, Config(feeds=(Feed(feed),)))
    result = say("status")
    assert result.exit_code == 1 and "for 3 troubles" in result.stderr
    assert f"TROUBLE: みどり市 ({CITY.url}): it has failed 3 times since 2027-04-14: it is down" in result.stdout
    assert "for 1 trouble:" in say("status", "--acknowledge", "みどり市", "--acknowledge", str(feed)).stderr
    say("sites", "pause", NEXT_TOWN.url)
    fail_for_days(world, CITY)
    result = say("status")
    assert result.exit_code == 0 and "Acknowledged: みどり市" in result.stdout
    assert "has no trouble" in say("status", "--acknowledge", NEXT_TOWN.url).stderr


def test_a_timer_that_has_stopped_needs_a_person(say, world):
    say("sites", "add", CITY.url)
    finish_round(world.database, Config())
    world.wait(3)
    assert say("status").exit_code == 0
    world.wait(1)
    result = say("status")
    assert result.exit_code == 1 and "no round has ended since 2027-04-14" in result.stdout


def test_the_manual_names_every_key_of_the_json_form(say, world):
    fail_for_days(world, CITY)
    status = json.loads(say("status", "--acknowledge-all", "--format", "json").stdout)
    manual = (Path(__file__).parents[3] / "docs" / "operations.md").read_text("utf-8")
    table = manual.partition("### Status as JSON")[2].partition("\n## ")[0]
    assert set(re.findall(r"`(\w+)`", table)) == {*status, *status["sites"][0], *status["troubles"][0]}
    assert status["troubles"][0]["since"] == "2027-04-18T09:00:00+09:00"
    assert status["needs_person"] is False


def test_a_plain_crawl_is_recorded_but_puts_no_site_on_the_timetable(say, world):
    with Web() as web:
        crawl(world.location, web.serve({"/": events("陶芸")}).url, web.closed_port())
    good, bad = json.loads(say("status", "--format", "json").stdout)["sites"]
    assert (good["events"], good["standing"], bad["last_success"]) == (2, "by-hand", None)
    assert "refused the connection" in bad["note"]
    assert count_due(world.database, world.now()) == 0
