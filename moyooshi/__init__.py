"""Finds small local events on Japanese web sites.

>>> from datetime import date
>>> html = "<ul><li>5月3日(月) 春の朝市</li><li>5月9日(日) 14:00 親子コンサート</li></ul>"
>>> [(str(record.start_date), record.name) for record in extract_events(html, "https://example.jp/", date(2027, 4, 1))]
[('2027-05-03', '春の朝市'), ('2027-05-09', '親子コンサート')]
"""

from datetime import date

from extraction.dates import Schedule, read_dates
from extraction.errors import MoyooshiError, PageRefusedError
from extraction.reading import read_records
from extraction.records import Record
from extraction.svm.model import shipped_model

__all__ = ["MoyooshiError", "PageRefusedError", "Record", "Schedule", "extract_events", "read_dates"]


def extract_events(html: str | bytes, url: str, as_of: date) -> list[Record]:
    """The events of a page, as a reader would have taken them on the day `as_of`.

    Raises PageRefusedError for a page past the limits of size and nesting.
    """
    return read_records(html, url, as_of, shipped_model())
