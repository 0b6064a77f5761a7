"""Where the database is: a path or a SQLAlchemy URL, as a user gives it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from storage.errors import StorageError

ENVIRONMENT_VARIABLE = "MOYOOSHI_DB"
_KEYWORD_FORM = re.compile(r"(?:^|\s)(?:host|dbname|password)\s*=")


@dataclass(frozen=True, slots=True, repr=False)
class Location:
    url: URL

    @property
    def path(self) -> Path | None:
        """The file, if this is SQLite."""
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    def __str__(self) -> str:
        """Its name in messages. A password may stand in the user part or in the query, so both are left out."""
        if self.path:
            return str(self.path)
        host = self.url.host or ""
        return str(URL.create("postgresql", host=host, port=self.url.port, database=self.url.database))

    def without_secrets(self, message: str) -> str:
        query = self.url.normalized_query
        for secret in (self.url.password, *query.get("password", ()), *query.get("sslpassword", ())):
            if secret:
                message = message.replace(secret, "***")
        return message


def locate(given: str | os.PathLike[str] | None) -> Location:
    """None means MOYOOSHI_DB, or else a file in the user's data folder."""
    text = os.fspath(given or os.environ.get(ENVIRONMENT_VARIABLE, "")).strip()
    if not text:
        return _file(user_data_path("moyooshi", appauthor=False) / "moyooshi.db")
    scheme = text.partition(":")[0].partition("+")[0].lower()
    if "://" not in text and scheme not in ("sqlite", "postgres", "postgresql"):
        if _KEYWORD_FORM.search(text):  # or a file would be made, with the password in its name
            raise StorageError("name a PostgreSQL database by a URL, like postgresql://user@host/name")
        return _file(Path(text))
    url = _parse(text)
    if url.get_backend_name() == "sqlite":
        return _file(Path(url.database or ":memory:"))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StorageError(f"a database URL begins with sqlite:/// or postgresql://, not {url.drivername}://")
    return Location(url.set(drivername="postgresql+psycopg"))


def _parse(text: str) -> URL:
    # The text is never quoted, because a URL that cannot be parsed cannot have its password hidden.
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StorageError("the database URL cannot be read; write it like postgresql://user@host/name") from None
    if "@" in f"{url.host}{url.database}" and url.password:
        raise StorageError("the database URL has more than one @; write an @ in the password as %40")
    return url.set(drivername=url.drivername.lower())


def _file(path: Path) -> Location:
    if str(path) == ":memory:":
        raise StorageError("a database in memory would keep nothing; name a file")
    return Location(URL.create("sqlite", database=str(Path(os.path.expanduser(path)).absolute())))  # noqa: PTH111
