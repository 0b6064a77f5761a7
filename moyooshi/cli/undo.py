"""`moyooshi undo`"""

import click

from moyooshi.cli.correcting import correcting
from moyooshi.cli.options import database_option
from moyooshi.cli.output import note, one_line
from storage.corrections.finding import corrections_in_force, describe
from storage.corrections.undoing import correction_named, undo_correction
from storage.database import open_database


@click.command()
@click.argument("names", metavar="[NUMBER|ID]...", nargs=-1)
@click.option("--list", "is_listing", is_flag=True, help="List the corrections in force, with their numbers.")
@database_option
def undo(names: tuple[str, ...], is_listing: bool, db: str | None) -> None:
    """Take corrections back, or list them.

    An event's id stands for its latest correction.

    \b
    Example:
      moyooshi undo --list
      moyooshi undo 12
    """
    if is_listing == bool(names):
        raise click.UsageError("give a correction's number, or --list to see them")
    if is_listing:
        _print_corrections(db)
        return
    lines = []
    with correcting(db) as (session, _):
        for name in names:
            correction = correction_named(session, name)
            lines.append(f"Undid {correction.id}: {describe(correction)}")
            undo_correction(session, correction)
    for line in lines:
        note(line)


def _print_corrections(db: str | None) -> None:
    with open_database(db, create=False) as database, database.reading() as session:
        corrections = corrections_in_force(session)
        for each in corrections:
            print(f"{each.id:>4}  {each.made_at:%Y-%m-%d}  {one_line(describe(each))}")
    if not corrections:
        note("No correction is in force.")
