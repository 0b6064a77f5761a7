"""Two weeks in the life of a prefecture, checked after every night.

`live_a_fortnight(prefecture, run_round)` calls `run_round()` each time that it has moved the clock into a new round.
That must return once the round is finished, feeds and all, by whatever means: `run --once`, or waiting for workers.
"""

import re

from tests.simulation.clock import day
from tests.simulation.prefecture import Happening

_SUBJECTS = "陶芸 俳句 写真 将棋 茶道 書道 水彩画 太極拳 そば打ち 天体観測".split()  # noqa: SIM905
_FORMS = ("教室", "講演会", "体験会", "まつり")
_REDESIGNED = "<title>あおば町</title><h1>あおば町</h1><p>ホームページが新しくなりました。</p>"
_OFF_SEASON = "<title>イベント情報</title><h1>イベント情報</h1><p>現在、予定されているイベントはありません。</p>"


def live_a_fortnight(prefecture, run_round):
    story = _Fortnight(prefecture, run_round)
    story.begin()
    story.a_bad_night()
    story.a_redesign_is_told_once()
    story.a_long_failure_is_told_and_all_is_mended()
    story.a_quiet_site_rests_but_its_cancellation_is_seen()


def _programme(venue, days):
    return {name: Happening(number, venue) for name, number in days.items()}


class _Fortnight:
    def __init__(self, prefecture, run_round):
        self.prefecture, self.run_round, self.ids = prefecture, run_round, {}
        site, forty = prefecture.site, [subject + form for form in _FORMS for subject in _SUBJECTS]
        of_city = _programme("市民会館", {"春の音楽祭": 5, "防災フェア": 16, "健康ウォーキング大会": 18})
        self.city = site("みどり市", "みどり市", of_city, is_behind_home_page=True)
        of_library = _programme("市立図書館", {"おはなし会": 17, "古本市": 24})
        self.library = site("市立図書館", "みどり市", {**of_library, "春の音楽祭": of_city["春の音楽祭"]})
        self.town = site("あおば町", "あおば町", _programme("町民センター", {n: 20 + i for i, n in enumerate(forty)}))
        self.village = site("こだま村", "こだま村", _programme("村民広場", {"山菜まつり": 40, "ほたる観賞会": 50}))
        winter = {"雪上運動会": 0, "スキー教室": 0, "かまくら体験会": 1, "雪灯籠まつり": 1, "感謝祭コンサート": 1}
        self.resort = site("高原スキー場", "こだま村", _programme("高原スキー場", winter))
        self.shrine = site("八幡神社", "あおば町", _programme("八幡神社", {"春季例大祭": 14, "奉納演奏会": 60}))
        self.island = site("しおじ村", "しおじ村")
        self.island.replacement = "<title>しおじ村</title><h1>しおじ村</h1><p>村役場のご案内</p>"

    def night(self, number, *, needing=()):
        """Returns the sites that were visited."""
        prefecture = self.prefecture
        for site in prefecture.sites:
            site.server.hits.clear()
        prefecture.clock.go_to(number)
        self.run_round()
        self._check_feeds(number)
        status = prefecture.status()
        assert {site["name"] for site in status["sites"] if site["needs_person"]} == {site.name for site in needing}
        assert status["needs_person"] == bool(needing)
        for site in prefecture.sites:
            assert site.is_down or site.server.paths.count("/") <= 1, f"{site.name} was crawled twice"
            assert all("events@pref.example" in hit.headers["User-Agent"] for hit in site.server.hits)
        return [site for site in prefecture.sites if site.server.hits]

    def _check_feeds(self, today):
        """Every coming event of every programme, once, under the id that it always had."""
        coming = {
            name: (site.municipality, happening)
            for site in self.prefecture.sites
            for name, happening in site.programme.items()
            if happening.day >= today
        }
        feed = self.prefecture.feed()
        assert sorted(
            (e["name"], e["start_date"], e["municipality"], e["status"] == "cancelled") for e in feed
        ) == sorted((name, str(day(each.day)), area, each.is_cancelled) for name, (area, each) in coming.items())
        assert all(self.ids.setdefault(event["name"], event["id"]) == event["id"] for event in feed)
        calendar = (self.prefecture.folder / "midori.ics").read_text("utf-8")
        this_week = [name for name, (area, each) in coming.items() if area == "みどり市" and each.day < today + 7]
        assert sorted(re.findall(r"^SUMMARY:(?:【中止】)?\s*(.*)", calendar, re.M)) == sorted(this_week)

    def begin(self):
        self.prefecture.add_sites()
        assert not any(site.server.hits for site in self.prefecture.sites)
        assert self.night(0) == self.prefecture.sites

    def a_bad_night(self):
        self.city.programme["こども映画会"] = Happening(6, "市民会館")
        self.library.is_down = self.village.is_down = True
        self.town.replacement = _REDESIGNED
        self.night(1)
        assert self.prefecture.told() == []

    def a_redesign_is_told_once(self):
        self.library.is_down = False
        self.city.programme["防災フェア"].is_cancelled = True
        self.resort.replacement = _OFF_SEASON
        self.night(2, needing=[self.town])
        (message,) = self.prefecture.told()
        assert f"あおば町 ({self.town.url}): its events fell from 40 to none" in message
        assert self.prefecture.command("status", "--acknowledge", "あおば町").exit_code == 0

    def a_long_failure_is_told_and_all_is_mended(self):
        self.city.programme["健康ウォーキング大会"].day = 19
        self.night(4, needing=[self.village])
        _, message = self.prefecture.told()
        assert "こだま村" in message and "500" in message and "あおば町" not in message
        self.village.is_down, self.town.replacement = False, None
        self.village.programme["田植え体験会"] = Happening(45, "村民広場")
        self.night(8)
        assert self.prefecture.status()["troubles"] == []

    def a_quiet_site_rests_but_its_cancellation_is_seen(self):
        visited = self.night(9)
        assert self.village in visited and self.shrine not in visited and self.island not in visited
        assert self.shrine in self.night(12)
        self.shrine.programme["春季例大祭"].is_cancelled = True
        assert self.island not in self.night(13)
        assert len(self.prefecture.told()) == 2
