"""What can go wrong with a database or a feed."""

from extraction.errors import MoyooshiError


class StorageError(MoyooshiError):
    """The database cannot be opened, read or written."""


class FeedError(MoyooshiError):
    """A feed cannot be written. The file that was there is as it was."""
