"""`moyooshi review`"""

from datetime import date

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import DAY, database_option, text_or_json_option
from moyooshi.cli.output import counted, note, one_line, print_jsonl
from storage import clock
from storage.corrections.fields import wording_of
from storage.corrections.review import Item, accept_items, review_items
from storage.database import open_database


@click.command()
@click.option("--accept", "keys", metavar="KEY", multiple=True, help="Leave this item as it is, and list it no more.")
@click.option("--from", "since", type=DAY, help="Events that are on from this day. Default: today.")
@text_or_json_option
@database_option
def review(keys: tuple[str, ...], since: date | None, form: str, db: str | None) -> None:
    """List what deserves a look, with the commands that settle it.

    Near-duplicates left apart, sources that disagree, doubtful years, and corrections whose source has changed.

    \b
    Example:
      moyooshi review
      moyooshi review --accept 4be01c9a
    """
    since = since or clock.today()
    if keys:
        with correcting(db) as (session, made):
            made += accept_items(session, [key.strip().lower() for key in keys], since)
        return
    with open_database(db, create=False) as database, database.reading() as session:
        items = review_items(session, since)
        if form == "text":
            for item in items:
                _print_item(item)
        else:
            print_jsonl(map(_row, items))
    note(f"{counted(len(items), 'item')} to review." if items else "Nothing to review.")


def _print_item(item: Item) -> None:
    print(one_line(item.problem[0].upper() + item.problem[1:]))
    for event in item.events:
        fields = (wording_of(event, field) for field in ("days", "time", "name", "venue"))
        print(f"  {event.public_id}  {one_line(' '.join(fields))}")
    print("  settle with:", "\n           or: ".join(item.commands), end="\n\n")


def _row(item: Item) -> dict[str, object]:
    ids = [event.public_id for event in item.events]
    return {"key": item.key, "topic": item.topic, "ids": ids, "problem": item.problem, "commands": item.commands}
