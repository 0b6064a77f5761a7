"""Events as files for people and for other programs."""

from storage.feeds.formats import FORMATS, Format

__all__ = ["FORMATS", "Format"]
