"""Writing to a database that may stop taking writes in the middle of a crawl."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from storage.database import Database
from storage.errors import StorageError

# One refusal may be a page's own. After this many in a row the database is locked or full, and waiting for it
# again at every remaining site would take hours.
REFUSALS_IN_A_ROW = 3

P = ParamSpec("P")
T = TypeVar("T")


class Writer:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._refusals: list[StorageError] = []

    def write(self, change: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        if len(self._refusals) >= REFUSALS_IN_A_ROW:
            raise self._refusals[-1]
        try:
            outcome = self.database.retrying(change, *args, **kwargs)
        except StorageError as error:
            self._refusals.append(error)
            raise
        self._refusals.clear()
        return outcome

    def try_again(self) -> None:
        """The database has taken some other write, so it may be back."""
        self._refusals.clear()
