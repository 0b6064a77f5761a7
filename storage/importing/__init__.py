"""Events from the lists and calendars that cities publish, and from our own feeds."""

from storage.importing.files import read_rows
from storage.importing.results import Entry, Reading, Refusal, UnreadableFileError

__all__ = ["Entry", "Reading", "Refusal", "UnreadableFileError", "read_rows"]
