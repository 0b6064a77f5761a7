"""`moyooshi crawl`"""

import math
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from moyooshi.cli.model_options import model_options
from moyooshi.cli.options import database_option, site_options
from moyooshi.cli.output import console, note, one_line

if TYPE_CHECKING:
    from crawler.report import SiteReport
    from extraction.svm.model import Model
    from seeds.lists import Seed
    from storage.database import Database

# What shells report for a command ended by Ctrl-C.
_INTERRUPTED = 130


def _check_delay(_context: click.Context, _option: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise click.BadParameter("it must be a number of seconds, 0 or more")
    return seconds


@click.command()
@site_options(prefecture_alone="its listings in the unverified list that comes with moyooshi")
@click.option(
    "--delay",
    type=float,
    metavar="SECONDS",
    callback=_check_delay,
    help="The pause between requests to a host. Default: 1.",
)
@click.option(
    "--max-pages", type=click.IntRange(min=1), metavar="N", help="The page budget of each site. Default: 200."
)
@model_options
@database_option
def crawl(
    urls: tuple[str, ...],
    seed_list: str | None,
    prefecture: str | None,
    delay: float | None,
    max_pages: int | None,
    model: "Model | None",
    db: str | None,
) -> None:
    """Crawl sites and store their events.

    Give the address of each site's list or calendar of events, or of its home page.

    \b
    Example:
      moyooshi crawl https://www.city.example.jp/event/
      moyooshi crawl --seeds sites.csv
      moyooshi crawl --prefecture 岡山県
    """
    from crawler.selection import select_seeds
    from crawler.startup import prepare_to_crawl

    seeds = select_seeds(urls, seed_list, prefecture)
    if not seeds:
        raise click.UsageError("name a site to crawl: give its URL, --seeds sites.csv or --prefecture 岡山県")
    prepare_to_crawl()
    from storage.database import open_database

    with open_database(db) as database:
        crawl_and_report(seeds, database, model, delay=delay, max_pages=max_pages)


def crawl_and_report(
    seeds: Sequence["Seed"],
    database: "Database",
    model: "Model | None",
    *,
    delay: float | None = None,
    max_pages: int | None = None,
) -> None:
    """Shows progress and then a line a site. Ends the command with a non-zero status unless every site succeeded."""
    from moyooshi.operating.outcomes import record_outcomes
    from storage.errors import StorageError

    reports = _crawl_with_progress(seeds, database, model, {"DOWNLOAD_DELAY": delay, "PAGE_BUDGET": max_pages})
    for report in reports:
        print(one_line(str(report)), flush=True)
    try:
        record_outcomes(database, reports)
    except StorageError as error:
        note(f"`moyooshi status` will not know of this crawl: {error}")
    if any(report.beyond_budget and not report.is_out_of_time for report in reports):
        note("To go further into a site that was cut short, raise --max-pages.")
    if not all(report.is_finished for report in reports):
        note("Interrupted. The pages read so far are stored.")
        raise click.exceptions.Exit(_INTERRUPTED)
    if failures := sum(not report.is_success for report in reports):
        note(f"{failures} of {len(reports)} {'site' if len(reports) == 1 else 'sites'} failed. Stored events are kept.")
        raise click.exceptions.Exit(1)


def _crawl_with_progress(
    seeds: Sequence["Seed"], database: "Database", model: "Model | None", options: dict[str, float | None]
) -> list["SiteReport"]:
    from crawler.crawling import crawl_sites
    from crawler.process import quiet_settings

    settings = quiet_settings(**{name: value for name, value in options.items() if value is not None})
    if not sys.stderr.isatty():
        return crawl_sites(seeds, database, settings, model)

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    counts = "sites, {task.fields[pages]} pages{task.fields[waiting]}"
    columns = ("Crawling", BarColumn(), MofNCompleteColumn(), counts, TimeElapsedColumn())
    with Progress(*columns, console=console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=len(seeds), pages=0, waiting="")

        def show(reports: Sequence["SiteReport"]) -> None:
            finished = sum(report.is_finished for report in reports)
            held_up = sum(report.is_held_up and not report.is_finished for report in reports)
            waiting = f", {held_up} waiting for another crawl" if held_up else ""
            progress.update(task, completed=finished, pages=sum(report.pages for report in reports), waiting=waiting)

        return crawl_sites(seeds, database, settings, model, show)
