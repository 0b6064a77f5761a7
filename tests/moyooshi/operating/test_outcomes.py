"""When a site is visited and when it needs a person, over weeks of nightly rounds."""

from datetime import timedelta

import pytest

from crawler.report import Obstacle, SiteReport
from moyooshi.operating.claiming import claim_due, release
from moyooshi.operating.config import Config
from moyooshi.operating.outcomes import record_outcomes
from moyooshi.operating.status import acknowledge, read_status
from moyooshi.operating.timetable import Timetable
from storage.changes import Changes
from storage.timing.roster import add_sites
from tests.storage.world import CITY, TODAY, record

DOWN = {"failure": "the server answered 500"}


class Nights:
    def __init__(self, world):
        self.world, self.config, self.step = world, Config(), 1
        with world.database.writing() as session:
            add_sites(session, [CITY])

    def announce(self, *days_ahead):
        days = (TODAY + timedelta(days=ahead) for ahead in days_ahead)
        self.world.store(*(record(f"第{n}回 朝市", f"{day:%Y/%m/%d}") for n, day in enumerate(days, 1)))

    def go_by(self, rounds, listed_events=0, **report):
        """The numbers of the rounds in which the site was visited."""
        visited, database = [], self.world.database
        for number in range(rounds):
            if claim := claim_due(database, self.config):
                outcome = SiteReport(CITY, listed_events=listed_events, is_finished=True, **report)
                record_outcomes(database, [outcome], claim.round_at)
                release(database, claim)
                visited.append(number)
            self.world.wait(self.step)
        return visited

    @property
    def site(self):
        return read_status(self.world.database).sites[0]


@pytest.fixture
def nights(world):
    return Nights(world)


def test_a_site_that_changes_is_visited_every_night(nights):
    assert nights.go_by(30, 5, changes=Changes(changed={"a"})) == list(range(30))


def test_a_site_that_never_changes_comes_to_be_visited_weekly_until_it_does(nights):
    assert nights.go_by(56, 5) == [0, 1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 24, 30, 37, 44, 51]
    assert nights.site.rests_until.date() == TODAY + timedelta(days=58)
    assert nights.go_by(6, 6) == [2, 3, 4, 5]


@pytest.mark.parametrize("event_day", range(40, 47))
def test_the_quietest_site_is_visited_on_each_of_the_last_days_before_an_event(nights, event_day):
    nights.announce(event_day)
    visited = nights.go_by(event_day + 7, 1)
    assert [number for number in visited if number >= event_day - 3][:4] == list(range(event_day - 3, event_day + 1))
    assert len(visited) < 20


def test_a_failing_site_backs_off_and_needs_a_person_after_three_days(nights):
    assert nights.go_by(3, **DOWN) == [0, 1, 2]
    assert (nights.site.needs_person, nights.site.note) == (False, "its last 3 crawls failed: the server answered 500")
    assert nights.go_by(30, **DOWN) == [0, 2, 5, 9, 15, 22, 29]
    assert nights.site.needs_person
    assert nights.site.note == "it has failed 10 times since 2027-04-14: the server answered 500"
    nights.go_by(7, 5)
    assert (nights.site.needs_person, nights.site.note) == (False, None)


def test_an_hourly_timetable_takes_no_bad_night_for_trouble(nights):
    nights.config, nights.step = Config(timetable=Timetable("0 * * * *")), 1 / 24
    nights.announce(*range(1, 41))
    nights.go_by(3, 40)
    assert nights.go_by(9, **DOWN) == [0, 1, 2, 3, 5, 8]
    assert len(nights.go_by(10, 0)) == 1
    assert not nights.site.needs_person


@pytest.mark.parametrize("left", [0, 2])
def test_events_that_go_before_their_day_need_a_person_at_the_second_crawl_and_after(nights, left):
    nights.announce(*range(5, 45))
    nights.go_by(3, 40)
    nights.go_by(1, left)
    assert not nights.site.needs_person
    nights.go_by(1, left)
    assert nights.site.needs_person
    nights.go_by(60, left)
    assert (nights.site.needs_person, nights.site.events, nights.site.usual_events) == (True, left, 40)


def test_a_calendar_that_has_run_out_is_quiet_for_a_year(nights):
    nights.announce(*[2] * 40)
    nights.go_by(3, 40)
    nights.go_by(360, 0, obstacle=Obstacle.NO_LISTING)
    assert not nights.site.needs_person
    assert "out of season" in nights.site.note
    nights.go_by(15, 0)
    assert nights.site.needs_person


def test_a_site_that_comes_to_need_the_browser_needs_a_person_whatever_the_season(nights):
    nights.go_by(1, 40)
    nights.go_by(2, 0, obstacle=Obstacle.NEEDS_BROWSER)
    assert nights.site.needs_person
    assert "needs the browser" in nights.site.note


@pytest.mark.parametrize("obstacle", Obstacle)
def test_a_site_that_never_gave_events_is_explained_and_needs_nobody(nights, obstacle):
    nights.go_by(40, 0, obstacle=obstacle)
    assert (nights.site.needs_person, nights.site.note) == (False, obstacle.explanation)


def test_a_crawl_cut_short_by_its_budget_is_no_fall(nights):
    nights.announce(*range(5, 45))
    nights.go_by(1, 40)
    nights.go_by(4, 3, beyond_budget=10)
    assert (nights.site.needs_person, nights.site.usual_events) == (False, 40)


def test_an_acknowledged_smaller_number_becomes_the_usual_and_a_further_fall_is_news(nights):
    nights.announce(*range(20, 60))
    nights.go_by(1, 40)
    nights.go_by(2, 6)
    assert acknowledge(nights.world.database, None) == 1
    nights.go_by(1, 6)
    assert (nights.site.note, nights.site.usual_events) == (None, 6)
    nights.go_by(2, 0)
    assert nights.site.needs_person
