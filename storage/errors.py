"""What can go wrong with a database or a feed."""

from extraction.errors import MoyooshiError

LOCKED = "is locked by another program; close that program and try again"


class StorageError(MoyooshiError):
    """The database cannot be opened, read or written."""


class ConnectionLostError(StorageError):
    """The server went away in the middle of a transaction, of which nothing was kept."""


class FeedError(MoyooshiError):
    """A feed cannot be written. The file that was there is as it was."""
