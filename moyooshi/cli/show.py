"""`moyooshi show`"""

from collections.abc import Iterator, Mapping
from typing import Any

import click

from moyooshi.cli.options import database_option, text_or_json_option
from moyooshi.cli.output import one_line, print_jsonl
from storage.corrections.account import account_of
from storage.corrections.fields import COLUMNS, wording_of
from storage.corrections.finding import event_with_id
from storage.database import open_database


@click.command()
@click.argument("public_id", metavar="ID")
@text_or_json_option
@database_option
def show(public_id: str, form: str, db: str | None) -> None:
    """Show an event with its sources, changes and corrections.

    \b
    Example:
      moyooshi show ev3k9x0q2m
    """
    with open_database(db, create=False) as database, database.reading() as session:
        event = event_with_id(session, public_id)
        account = account_of(session, event)
        fields = {field: wording_of(event, field) for field in COLUMNS}
    if form == "text":
        print("\n".join(_lines(account, fields)))
    else:
        print_jsonl([account])


def _lines(account: dict[str, Any], fields: dict[str, str]) -> Iterator[str]:
    yield account["id"] + " (hidden)" * account["is_hidden"]
    yield from _captioned({**fields, "former ids": " ".join(account["former_ids"])})
    for source in account["sources"]:
        standing = "withdrawn; last seen" if source["is_withdrawn"] else "last seen"
        yield ""
        yield one_line(f"Source {source['number']}: {source['site'] or ''} ({standing} {source['last_seen']:%Y-%m-%d})")
        yield from _captioned({"page": " ".join(source["urls"]), **source["says"]})
    if account["changes"]:
        yield "\nChanges"
    for change in account["changes"]:
        news = f"{change['field']} {change['old'] or '(empty)'} → {change['new'] or '(empty)'}"
        yield f"  {change['at']:%Y-%m-%d %H:%M}  {one_line(news)}"
    if account["corrections"]:
        yield "\nCorrections, by the numbers that `undo` takes"
    for correction in account["corrections"]:
        yield f"  {correction['number']}  {correction['at']:%Y-%m-%d}  {one_line(correction['description'])}"


def _captioned(texts: Mapping[str, str | None]) -> Iterator[str]:
    return (f"  {caption:<13}{one_line(text)}" for caption, text in texts.items() if text)
