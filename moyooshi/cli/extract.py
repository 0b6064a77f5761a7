"""`moyooshi extract`"""

import sys
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import click

from crawler.links.traits import Trait, traits_of
from extraction.dates import Schedule
from extraction.errors import MoyooshiError
from extraction.limits import MAX_PAGE_BYTES
from extraction.links import web_address
from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.reading import PageReading, read_page
from extraction.records import Record, Status
from extraction.svm.method import svm_records
from extraction.svm.model import Model
from extraction.tree_method import tree_blocks
from moyooshi.cli.model_options import model_options
from moyooshi.cli.options import DAY, formats
from moyooshi.cli.output import note, print_jsonl, print_table, print_utf8
from moyooshi.inspection.account import account_of
from moyooshi.inspection.coloured_page import coloured_page
from moyooshi.inspection.explanation import explanation
from storage.clock import today
from storage.japanese import STATUS_WORDS, word_days, word_times

_KEYS = (
    *("name", "start_date", "end_date", "start_time", "end_time", "when", "venue", "address", "notes"),
    *("fee", "booking", "contact", "url", "status", "check", "spans", "rrule", "texts"),
)
_HEADERS = ("日時", "催し", "会場")


@dataclass(frozen=True, slots=True)
class _Source:
    body: bytes
    url: str
    content_type: str | None = None
    last_modified: date | None = None


@click.command()
@click.argument("page", metavar="FILE|URL")
@click.option("--url", help="The address that a saved page came from. It resolves links, and may name the month.")
@click.option(
    "--as-of", type=DAY, help="The day on which the page was current. Default: its Last-Modified day, or else today."
)
@click.option(
    "--method",
    type=click.Choice(["joined", "tree", "svm"], case_sensitive=False),
    default="joined",
    show_default=True,
    help="tree and svm are the first paper's baselines. tree finds blocks and reads no fields.",
)
@model_options
@formats(
    "table", "jsonl", "html", help="html is the page's text with its records coloured. It and JSONL are always UTF-8."
)
@click.option(
    "--explain",
    is_flag=True,
    help="Tell, on standard error, why each region was kept or dropped, and where each field came from.",
)
def extract(
    page: str, url: str | None, as_of: date | None, method: str, model: Model | None, form: str, explain: bool
) -> None:
    """Show one page's events, with no database.

    \b
    Example:
      moyooshi extract saved.html --as-of 2027-04-01 --format jsonl
      moyooshi extract saved.html --explain
      moyooshi extract saved.html --format html > coloured.html
    """
    _refuse_contradictions(click.get_current_context().params)
    source = _fetch(page) if "://" in page else _read_file(Path(page), url or "")
    day = as_of or source.last_modified or today()
    account = reading = None
    if method == "joined":
        reading = read_page(source.body, source.url, day, content_type=source.content_type, model=model)
        records = reading.records
        if explain or form == "html":
            account = account_of(reading, source.url, day)
    else:
        records = _by_baseline(source, model if method == "svm" else None, day)

    if account and form == "html":
        print_utf8(coloured_page(account))
    elif form == "jsonl":
        print_jsonl({key: getattr(record, key) for key in _KEYS} for record in records)
    elif records and method == "tree":
        print_table(("テキスト",), [(" / ".join(record.texts),) for record in records])
    elif records and explain:
        print_table(("#", *_HEADERS), [(str(number), *_cells(record)) for number, record in enumerate(records, 1)])
        print(file=sys.stderr)
    elif records:
        print_table(_HEADERS, map(_cells, records))
    if account and explain:
        print(*explanation(account), sep="\n", file=sys.stderr)
    elif not records and not account:
        note("No events were found on this page." + (f" {_advice(source.url, reading)}" if reading else ""))


def _advice(url: str, reading: PageReading) -> str:
    traits = traits_of(url, reading, [])
    if Trait.SCRIPTED in traits and Trait.NOTHING_ON not in traits:
        return "A script may draw them: `moyooshi crawl URL` reads a script's data, which `extract` does not."
    if Trait.DOCUMENTS in traits:
        return "It seems to offer them as PDFs or pictures, which are not read."
    return "--explain tells why."


def _refuse_contradictions(given: dict[str, Any]) -> None:
    method = given["method"]
    if given["url"] and "://" in given["page"]:
        raise click.UsageError("--url is for a saved file: a fetched page has its own address")
    if given["url"] and not web_address("", given["url"]):
        raise click.UsageError(f"--url needs a whole address, starting with https:// or http://, not {given['url']!r}")
    if method == "svm" and given["no_svm"]:
        raise click.UsageError("--method svm and --no-svm contradict each other: give only one")
    if method == "tree" and given["model_file"]:
        raise click.UsageError("--method tree uses no model: leave out --model")
    if method != "joined" and (given["explain"] or given["form"] == "html"):
        option = "--explain" if given["explain"] else "--format html"
        raise click.UsageError(f"{option} shows how the joined method reads a page: leave out --method {method}")


def _by_baseline(source: _Source, model: Model | None, as_of: date) -> list[Record]:
    """The SVM method with a model, and the tree method without."""
    document = parse_html(source.body, source.url, source.content_type)
    if model:
        return svm_records(build_page(document, whole_menus=True), model, as_of)
    return [Record(None, Schedule(), texts=texts) for texts in tree_blocks(document)]


def _fetch(url: str) -> _Source:
    from crawler.fetch import fetch_page  # Scrapy takes longer to import than a file takes to read.

    fetched = fetch_page(url)
    return _Source(fetched.body, fetched.url, fetched.content_type, fetched.last_modified)


def _read_file(path: Path, url: str) -> _Source:
    try:
        with path.open("rb") as file:
            body = file.read(MAX_PAGE_BYTES + 1)
    except OSError as error:
        raise MoyooshiError(f"{path} cannot be read: {error.strerror}") from error
    if not body:
        raise MoyooshiError(f"{path} is empty: save the page again")
    return _Source(body, url)


def _cells(record: Record) -> tuple[str, str, str | None]:
    if record.doubts or record.rrule:
        when = [record.when]
    else:
        when = [*(word_days(*span) for span in record.spans), word_times(record.start_time, record.end_time)]
    badge = "" if record.status is Status.SCHEDULED else f"【{STATUS_WORDS[record.status]}】"
    name = [f"{badge}{record.name}", record.check and f"要確認: {record.check}"]
    return "\n".join(filter(None, when)), "\n".join(filter(None, name)), record.venue
