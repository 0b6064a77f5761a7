"""What the spider yields: whole pages. The pipeline's stages fill in the rest."""

from dataclasses import dataclass, field

from crawler.links.findings import Findings
from crawler.reading import PageResult
from crawler.site import SiteCrawl
from storage.changes import Changes
from storage.pages import PageCopy, StoredPage


@dataclass(slots=True, repr=False)
class PageItem:
    site: SiteCrawl
    url: str
    copy: PageCopy | None  # None when the server says that the page is gone
    stored: StoredPage | None

    result: PageResult | None = None  # stays None when the stored reading still holds
    findings: Findings = field(default_factory=Findings)
    changes: Changes = field(default_factory=Changes)
    is_kept: bool = True  # False for a page that was only passed on the way

    @property
    def loaded_by(self) -> str | None:
        """The page whose data this is. A file that no page loads any more still knows which did."""
        if self.site.visit.is_revisit and self.stored and self.stored.links:
            return Findings.from_json(self.stored.links).loaded_by
        return self.site.visit.loaded_by

    def __repr__(self) -> str:
        return f"<PageItem {self.url}>"
