"""What the commands that correct events share."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from moyooshi.cli.output import note
from storage.corrections.finding import describe
from storage.corrections.tables import Correction
from storage.database import open_database


@contextmanager
def correcting(db: str | None) -> Iterator[tuple[Session, list[Correction]]]:
    """One transaction. The corrections put in the list are told once they are stored."""
    made: list[Correction] = []
    with open_database(db, create=False) as database, database.writing() as session:
        yield session, made
        lines = [f"Correction {correction.id}: {describe(correction)}" for correction in made]
    for line in lines:
        note(line)
