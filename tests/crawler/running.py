"""The commands in child processes, as Twisted's reactor runs only once in each."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from moyooshi.cli import main

CHECKOUT = Path(__file__).parents[2]


@dataclass
class Run:
    status: int
    out: str
    err: str

    def line(self, url):
        """What the report says of the site at `url`."""
        (line,) = (line for line in (self.out + self.err).splitlines() if f"{url}: " in line.partition("; ")[0])
        return line.partition(f"{url}: ")[2]


def python(*arguments, cwd=None, env=None):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


def moyooshi(*arguments, **options):
    return python("-m", "moyooshi", *arguments, **options)


def crawl(database, *arguments, **options):
    return moyooshi("crawl", "--db", database, "--delay", "0", *arguments, **options)


def scrapy_crawl(database, urls, *arguments, env=None, **settings):
    overrides = [f"--set={name}={value}" for name, value in {"DOWNLOAD_DELAY": 0, **settings}.items()]
    named = ["-a", f"url={' '.join(urls)}", "-a", f"db={database}"]
    return python("-m", "scrapy", "crawl", "events", *named, *overrides, *arguments, cwd=CHECKOUT, env=env)


def every_event(database):
    lines = CliRunner().invoke(main, ["query", "--db", str(database), "--all", "--format", "jsonl"]).stdout.splitlines()
    return list(map(json.loads, lines))


def stored_events(database):
    return {event["name"]: event for event in every_event(database)}
