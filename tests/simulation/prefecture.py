"""An invented prefecture on loopback servers, with its operator's folder and a clock."""

import json
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import sha256

from click.testing import CliRunner

from moyooshi.cli import main
from tests.crawler.web import Reply, Web, listing
from tests.simulation.clock import SharedClock, day

# Appends what it is told to told.txt.
TELLER = [sys.executable, "-c", "import sys; open('told.txt', 'ab').write(sys.stdin.buffer.read() + b'\\0')"]
CONFIG = f"""
timetable = "0 3 * * *"
contact = "events@pref.example"
on_trouble = {json.dumps(TELLER)}

[budgets]
delay_seconds = 0
sites_per_batch = {{sites_per_batch}}

[[feeds]]
path = "all.jsonl"

[[feeds]]
path = "midori.ics"
municipality = "みどり市"
days = 7
"""


@dataclass
class Happening:
    day: int
    venue: str
    is_cancelled: bool = False

    def card(self, name):
        on = day(self.day)
        when = f"{on.year}年{on.month}月{on.day}日（{'月火水木金土日'[on.weekday()]}） 14:00〜16:00"
        return f"<li><h3>{'【中止】' * self.is_cancelled}{name}</h3><p>日時：{when}</p><p>会場：{self.venue}</p></li>"


class Site:
    """Lists its `programme`, a Happening by name, unless it `is_down` or shows a `replacement`."""

    def __init__(self, web, name, municipality, programme, *, is_behind_home_page=False):
        self.name, self.municipality, self.programme = name, municipality, programme
        self.is_down, self.replacement = False, None
        home = f"<title>{name}</title><h1>{name}</h1><a href='/gomi/'>ごみ</a> <a href='/event/'>イベント情報</a>"
        pages = {"/": home, "/event/": self._listing} if is_behind_home_page else {"/": self._listing}
        self.server = web.serve(pages)
        self.url = f"{self.server.url}/"

    def _listing(self, _hit):
        if self.is_down:
            return Reply(status=500)
        body = self.replacement or listing(*(happening.card(name) for name, happening in self.programme.items()))
        return Reply(body, headers={"ETag": f'"{sha256(body.encode()).hexdigest()}"'})


class Prefecture(ExitStack):
    """`database` is a path or URL."""

    def __init__(self, folder, database, sites_per_batch=200):
        super().__init__()
        self.folder, self.database, self.sites = folder, str(database), []
        self.web = self.enter_context(Web())
        self.clock = self.enter_context(SharedClock(folder))
        self.config = folder / "moyooshi.toml"
        self.config.write_text(CONFIG.replace("{sites_per_batch}", str(sites_per_batch)), "utf-8")

    def site(self, name, municipality="みどり市", programme=None, **options):
        self.sites.append(Site(self.web, name, municipality, programme or {}, **options))
        return self.sites[-1]

    def add_sites(self):
        seeds = self.folder / "sites.csv"
        rows = (f"{site.url},{site.name},{site.municipality}\n" for site in self.sites)
        seeds.write_text("url,name,municipality\n" + "".join(rows), "utf-8")
        assert self.command("sites", "add", "--seeds", seeds, "--prefecture", "岡山県").exit_code == 0

    def command(self, *arguments):
        return CliRunner().invoke(main, [*map(str, arguments), "--db", self.database], catch_exceptions=False)

    def run_once(self):
        return self.command("run", "--once", "--config", self.config)

    def status(self):
        result = self.command("status", "--format", "json")
        status = json.loads(result.stdout)
        assert result.exit_code == status["needs_person"]
        return status

    def feed(self):
        return [json.loads(line) for line in (self.folder / "all.jsonl").read_text("utf-8").splitlines()]

    def told(self):
        """The messages that the operator has had."""
        file = self.folder / "told.txt"
        return file.read_text("utf-8").split("\0")[:-1] if file.exists() else []
