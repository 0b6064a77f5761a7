import sys
from dataclasses import replace

import pytest

from crawler.report import SiteReport
from moyooshi.operating import telling
from moyooshi.operating.config import Config, Feed
from moyooshi.operating.finishing import finish_round
from moyooshi.operating.outcomes import record_outcomes
from moyooshi.operating.status import read_status
from seeds.lists import Seed
from tests.simulation.prefecture import TELLER


@pytest.fixture
def config(tmp_path):
    feeds = (Feed(tmp_path / "absent" / "a.csv"), Feed(tmp_path / "b.csv"))
    return Config(path=tmp_path / "moyooshi.toml", feeds=feeds, on_trouble=tuple(TELLER))


def told(config):
    return (config.path.parent / "told.txt").read_text("utf-8").split("\0")[:-1]


def kinds(world):
    return sorted(trouble.kind for trouble in read_status(world.database).troubles)


def test_a_feed_that_cannot_be_written_spares_the_others_and_is_told_once_each_time_it_breaks(world, config):
    broken, sound = (feed.path for feed in config.feeds)
    for _ in range(2):
        assert list(finish_round(world.database, config).written) == [sound]
    assert kinds(world) == ["feed"]
    assert told(config) == [
        f"moyooshi needs a person.\n\n{broken} cannot be written: there is no folder {broken.parent}\n"
    ]
    broken.parent.mkdir()
    finish_round(world.database, config)
    assert kinds(world) == []
    broken.write_text("somebody's notes")
    finish_round(world.database, config)
    assert len(told(config)) == 2
    finish_round(world.database, replace(config, feeds=()))
    assert kinds(world) == []


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ((sys.executable, "-c", "raise SystemExit('no mail today')"), "ended with status 1: no mail today"),
        (("no-such-program-here",), "cannot be started"),
        ((sys.executable, "-c", "import time; time.sleep(60)"), "did not end within"),
    ],
)
def test_trouble_that_the_command_did_not_take_is_told_when_it_works_again(world, config, command, complaint):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(telling, "COMMAND_SECONDS", 0.2 if "within" in complaint else 60)
        assert complaint in finish_round(world.database, replace(config, on_trouble=command)).new_trouble[-1]
    assert kinds(world) == ["command", "feed"]
    finish_round(world.database, config)
    assert (kinds(world), len(told(config))) == (["feed"], 1)


def test_a_sites_words_reach_the_command_as_text(world, config, tmp_path):
    seed = Seed("https://a.example/", "$(touch made); みどり市")
    for _ in range(3):
        record_outcomes(
            world.database, [SiteReport(seed, failure="`touch made`\n~!touch made\x1b[2J", is_finished=True)]
        )
        world.wait(2)
    finish_round(world.database, replace(config, feeds=()))
    (line,) = told(config)[0].splitlines()[2:]
    assert line.startswith(seed.name) and line.endswith("`touch made` ~!touch made [2J")
    assert not (tmp_path / "made").exists()
