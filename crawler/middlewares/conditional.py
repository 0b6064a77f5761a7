"""Ask for a stored page only if it has changed."""

from scrapy import Request

from crawler.links.scope import without_session
from storage.pages import recall_page

# In a request's meta: the database to look in, and the StoredPage found there at the request's address, or None.
DATABASE = "database"
STORED = "stored"


class AskIfChanged:
    def process_request(self, request: Request) -> None:
        if DATABASE not in request.meta:
            return
        stored = request.meta[STORED] = recall_page(request.meta[DATABASE], without_session(request.url))
        etag, last_modified = (stored.etag, stored.last_modified) if stored else (None, None)
        for header, validator in (("If-None-Match", etag), ("If-Modified-Since", last_modified)):
            request.headers.pop(header, None)  # a redirect arrives with those of the address before it
            if validator:
                request.headers[header] = validator.encode("latin-1")
