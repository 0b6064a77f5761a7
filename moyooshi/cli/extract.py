"""`moyooshi extract`"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click

from extraction.dates import Schedule
from extraction.errors import MoyooshiError
from extraction.limits import MAX_PAGE_BYTES
from extraction.parsing import parse_html
from extraction.reading import read_page
from extraction.records import Record, Status
from extraction.tree_method import tree_blocks
from moyooshi.cli.options import DAY
from moyooshi.cli.output import note, print_jsonl, print_table
from storage.clock import today
from storage.japanese import STATUS_WORDS, word_days, word_times

_KEYS = (
    *("name", "start_date", "end_date", "start_time", "end_time", "when", "venue", "address", "notes"),
    *("fee", "booking", "contact", "url", "status", "check", "spans", "rrule", "texts"),
)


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
    type=click.Choice(["joined", "tree"], case_sensitive=False),
    default="joined",
    show_default=True,
    help="tree is the first paper's baseline, which finds blocks and reads no fields.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "jsonl"], case_sensitive=False),
    default="table",
    show_default=True,
    help="JSONL is always UTF-8.",
)
def extract(page: str, url: str | None, as_of: date | None, method: str, form: str) -> None:
    """Show one page's events, with no database.

    \b
    Example:
      moyooshi extract saved.html --as-of 2027-04-01 --format jsonl
    """
    source = _fetch(page) if "://" in page else _read_file(Path(page))
    url = url or source.url
    if method == "tree":
        blocks = tree_blocks(parse_html(source.body, url, source.content_type))
        records = [Record(None, Schedule(), texts=texts) for texts in blocks]
    else:
        day = as_of or source.last_modified or today()
        records = read_page(source.body, url, day, content_type=source.content_type).records
    if form == "jsonl":
        print_jsonl({key: getattr(record, key) for key in _KEYS} for record in records)
    elif records and method == "tree":
        print_table(("テキスト",), [(" / ".join(record.texts),) for record in records])
    elif records:
        print_table(("日時", "催し", "会場"), map(_cells, records))
    if not records:
        note("No events were found on this page.")


def _fetch(url: str) -> _Source:
    from crawler.fetch import fetch_page  # Scrapy takes longer to import than a file takes to read.

    fetched = fetch_page(url)
    return _Source(fetched.body, fetched.url, fetched.content_type, fetched.last_modified)


def _read_file(path: Path) -> _Source:
    try:
        with path.open("rb") as file:
            return _Source(file.read(MAX_PAGE_BYTES + 1), "")
    except OSError as error:
        raise MoyooshiError(f"{path} cannot be read: {error.strerror}") from error


def _cells(record: Record) -> tuple[str, str, str | None]:
    if record.doubts or record.rrule:
        when = [record.when]
    else:
        when = [*(word_days(*span) for span in record.spans), word_times(record.start_time, record.end_time)]
    badge = "" if record.status is Status.SCHEDULED else f"【{STATUS_WORDS[record.status]}】"
    name = [f"{badge}{record.name}", record.check and f"要確認: {record.check}"]
    return "\n".join(filter(None, when)), "\n".join(filter(None, name)), record.venue
