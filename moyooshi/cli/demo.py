"""`moyooshi demo`"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from extraction.svm.model import shipped_model
from moyooshi.cli.crawl import crawl_and_report
from moyooshi.cli.output import counted, note
from moyooshi.cli.query import print_events
from moyooshi.cli.serve import announce
from moyooshi.demo.server import serving_demo_sites
from moyooshi.web.publication import Publication
from moyooshi.web.server import LOOPBACK, serve_until_stopped
from storage.clock import today
from storage.database import open_database
from storage.feeds.files import write_feed
from storage.queries import EventFilter, find_events

_TITLE = "ひばり野の催し"
_SHEET = Path("moyooshi-demo.csv")
# The sites are our own, so the pause need only be long enough to see the progress bar move.
_DELAY_SECONDS = 0.1


@click.command()
@click.option("--serve", is_flag=True, help="Then show them as the page for residents, until Ctrl-C.")
def demo(serve: bool) -> None:
    """Crawl four invented sites and show their events.

    It also writes moyooshi-demo.csv. The sites run on this machine, so no network is needed.
    Your own database is not touched.

    \b
    Example:
      moyooshi demo
      moyooshi demo --serve
    """
    with (
        TemporaryDirectory(prefix="moyooshi-demo-") as folder,
        open_database(Path(folder, "demo.db")) as database,
        serving_demo_sites(today()) as seeds,  # to the end, so that the page's links to its sources work
    ):
        note(f"Crawling {len(seeds)} invented sites, served from this machine.")
        crawl_and_report(seeds, database, shipped_model(), delay=_DELAY_SECONDS)
        print()
        coming = EventFilter(since=today())
        print_events(find_events(database, coming))
        print(flush=True)
        note(f"Wrote {counted(write_feed(database, coming, _SHEET).events, 'event')} to {_SHEET}")
        if serve:
            serve_until_stopped(Publication(database, _TITLE), LOOPBACK, 0, on_ready=announce)
    note("Next, try a real site: moyooshi crawl URL, then moyooshi query")
