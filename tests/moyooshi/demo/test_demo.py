import csv
from datetime import date, timedelta

import pytest

from extraction.reading import read_page
from moyooshi.demo import programme, sites
from storage.clock import today
from storage.japanese import word_day
from tests.crawler.running import moyooshi
from tests.crawler.web import Web

EVERYTHING = {*programme.CITY, *programme.LIBRARY, *programme.HALL, *programme.NEIGHBOURHOOD}


def test_the_demo_finds_every_event_once_whatever_the_users_database_proxy_and_console(tmp_path):
    with Web() as web:
        proxy = web.serve({})
        users = {"MOYOOSHI_DB": str(tmp_path / "mine.db"), "http_proxy": proxy.url, "no_proxy": ""}
        run = moyooshi("demo", cwd=tmp_path, env={**users, "PYTHONIOENCODING": "cp1252"})
    assert (run.status, proxy.hits) == (0, [])
    assert [path.name for path in tmp_path.iterdir()] == ["moyooshi-demo.csv"]
    assert run.out.count("new, 0 changed") == len(sites.SITES)
    assert sum(int(line.split(", ")[1].split()[0]) for line in run.out.splitlines()[:4]) == len(EVERYTHING)

    with (tmp_path / "moyooshi-demo.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    assert sorted((row["催し名"], row["開催日"], row["時間"][:5], row["要確認"]) for row in rows) == sorted(
        (it.name, word_day(it.day(today())), f"{it.start:%H:%M}", "") for it in EVERYTHING
    )
    by_name = {row["催し名"]: row for row in rows}
    assert all(it.venue in by_name[it.name]["会場"] for it in EVERYTHING)
    for it in programme.CITY + programme.LIBRARY:
        assert [by_name[it.name][header] for header in ("料金", "申込", "問い合わせ")] == [
            it.fee,
            it.booking,
            it.contact,
        ]
    assert len({url.split("/")[2] for url in by_name[programme.CONCERT.name]["出典"].split()}) == 2


def listings(day):
    yield programme.CITY, sites.city, ["/event/", "/event/index.p2.html"]
    yield programme.LIBRARY, sites.library, ["/gyoji.html"]
    yield programme.NEIGHBOURHOOD, sites.neighbourhood, ["/~sakuradai/"]
    months = {(it.day(day).year, it.day(day).month) for it in programme.HALL}
    yield programme.HALL, sites.hall, [f"/calendar/?year={year}&month={month}" for year, month in months]


# A step that is no multiple of a week, through a leap year and both its ends.
@pytest.mark.parametrize("day", [date(2027, 11, 20) + timedelta(days=11 * step) for step in range(39)], ids=str)
def test_the_pages_are_read_rightly_on_any_day_of_the_year(day):
    for happenings, site, paths in listings(day):
        records = [it for path in paths for it in read_page(site(path, day), f"http://demo.test{path}", day).records]
        assert sorted((it.start_date, it.name, it.check) for it in records) == sorted(
            (it.day(day), it.name, None) for it in happenings
        )
        assert all(record.start_date > day for record in records)
