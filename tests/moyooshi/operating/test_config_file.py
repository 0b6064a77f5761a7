import re
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import pytest

from crawler.process import quiet_settings
from moyooshi.operating.config import Config
from moyooshi.operating.config_file import MAX_FILE_BYTES, load_config
from moyooshi.operating.finishing import finish_round
from moyooshi.operating.toml_table import ConfigError
from storage.queries import EventFilter
from tests.storage.world import TODAY, record

MANUAL = (Path(__file__).parents[3] / "docs" / "operations.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "moyooshi.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(file)

    return load


def test_the_manuals_example_loads_and_its_feeds_are_written_beside_it(load, world, tmp_path):
    config = load(EXAMPLE)
    world.store(record("朝市", "5月9日"))
    written = finish_round(world.database, replace(config, on_trouble=())).written
    assert written == {tmp_path / "all.csv": 1, tmp_path / "kurashiki.ics": 0, tmp_path / "weekend.xml": 0}
    assert config.feeds[2].wanted(TODAY) == EventFilter(
        ("親子",), date(2027, 4, 24), date(2027, 4, 25), venue="図書館", site="city.kurashiki", limit=50
    )


def test_the_examples_budgets_are_the_defaults(load):
    config, defaults = load(EXAMPLE), quiet_settings()
    settings = config.crawler_settings()
    assert settings.pop("CONTACT") == "events@example.jp"
    assert settings == {name: defaults[name] for name in settings}
    assert (config.timetable, config.budgets.sites_per_batch) == (Config().timetable, Config().budgets.sites_per_batch)


def test_without_a_name_the_file_is_that_of_the_current_folder_or_none(tmp_path, monkeypatch, load):
    monkeypatch.chdir(tmp_path)
    assert load_config() == Config()
    assert load('contact = "a@example.jp"') == load_config()
    with pytest.raises(ConfigError, match=r"other\.toml: it cannot be read"):
        load_config("other.toml")


def test_a_file_from_notepad_reads_like_a_clean_one(load):
    assert load(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")) == load(EXAMPLE)


def test_a_program_with_a_folder_is_found_from_the_file_and_a_bare_name_on_the_path(load, tmp_path):
    assert load('on_trouble = ["./tell", "a/b"]').on_trouble == (str(tmp_path / "tell"), "a/b")
    assert load('on_trouble = ["mail", ""]').on_trouble == ("mail", "")


@pytest.mark.parametrize(
    ("keys", "since", "until"),
    [
        ("", TODAY, None),
        ("all = true", None, None),
        ("days = 1", TODAY, TODAY),
        ('week = "This"', date(2027, 4, 12), date(2027, 4, 18)),
        ("weekend = true", date(2027, 4, 17), date(2027, 4, 18)),
    ],
)
def test_a_feeds_days_move_with_the_clock(load, keys, since, until):
    wanted = load(f'[[feeds]]\npath = "a.csv"\n{keys}').feeds[0].wanted(TODAY)
    assert (wanted.since, wanted.until) == (since, until)


def test_a_round_begins_on_its_minute(load, world):
    timetable = load('timetable = "３０　6,18 * * *"').timetable
    world.moment = datetime.fromisoformat("2027-04-14 06:29:59.9")
    assert str(timetable.current()) == "2027-04-13 18:30:00"
    world.moment = datetime.fromisoformat("2027-04-14 06:30")
    assert str(timetable.current()) == "2027-04-14 06:30:00"
    assert str(timetable.after(timetable.current())) == "2027-04-14 18:30:00"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('timetabel = "0 3 * * *"', "there is no key 'timetabel'; did you mean timetable?"),
        ('On-Trouble = ["a"]', "did you mean on_trouble?"),
        ("[budget]", "did you mean budgets?"),
        ("[budgets]\nmax_pages = 5", "no key 'max_pages' in [budgets]; did you mean pages_per_site?"),
        ('[[feeds]]\npath = "a.csv"\n[[feeds]]\nmunicipalty = "a"', "in feed 2; did you mean municipality?"),
        ('[budgets]\ncontact = "a@example.jp"', "contact belongs at the top of the file"),
        ('database = "a.db"', "belongs in --db or MOYOOSHI_DB"),
        ("zzz = 1", "the keys are timetable, contact"),
        ('[feeds]\npath = "a.csv"', "[[feeds]], with two pairs"),
        ("budgets = 5", "budgets must be a table"),
        ('timetable = "daily"', "does not have five fields"),
        ('timetable = "0 25 * * *"', "has a bad hour"),
        ('timetable = "0 3 30 2 *"', "has a bad day-of-month"),
        ('on_trouble = "mail root"', "must be a list of a program and its arguments"),
        ('contact = "me"', "must be a mail or web address"),
        ('model = "absent.npz"', "absent.npz, which is not a file"),
        ("[budgets]\npages_per_site = true", "must be a whole number"),
        ("[budgets]\ndelay_seconds = nan", "must be a number from 0 to 60"),
        ("[[feeds]]\ndays = 3", "feed 1 needs a path"),
        ('[[feeds]]\npath = "a"', "so it needs a format"),
        ('[[feeds]]\npath = "a.csv"\nprefecture = "Okayama"', "prefecture in feed 1: 'Okayama' is not a prefecture"),
        ('[[feeds]]\npath = "a.csv"\ndays = 3\nweekend = true', "but not both"),
        ('[[feeds]]\npath = "a.csv"\n[[feeds]]\npath = "./a.csv"', "two feeds would be written to"),
        ('[[feeds]]\npath = "C:\\Users\\a.csv"', "in 'single quotes'"),
        ('[[feeds]]\npath = "C:\\feeds\\new.csv"', "in 'single quotes'"),
        ('contact\u3000= "a@example.jp"', "full-width or non-breaking space"),
        ("# 岡山".encode("cp932"), "not in UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested", id="deep"),
        pytest.param("#" * (MAX_FILE_BYTES + 1), "larger than 1 MiB", id="large"),
    ],
)
def test_a_mistake_is_named_with_its_file(load, content, complaint):
    with pytest.raises(ConfigError, match=rf"moyooshi\.toml: .*{re.escape(complaint)}"):
        load(content)
