"""What counts as the same site, and as the same page."""

import re
from urllib.parse import unquote, urlsplit

from w3lib.url import canonicalize_url, safe_url_string

from storage.keys import url_key

# Longer addresses are made by loops in a site's own code.
_LONGEST_URL = 2000
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?]*", re.IGNORECASE)
_SESSION_PARAMETER = re.compile(r"(?:phpsessid|jsessionid|sessid|session_?id|utm_\w+|fbclid|gclid)=", re.IGNORECASE)


def bare_host(url: str) -> str:
    """A Japanese domain name is given in its ASCII form."""
    return (
        (urlsplit(url if url.isascii() else safe_url_string(url)).hostname or "").removeprefix("www.").removesuffix(".")
    )


def server_of(url: str) -> str:
    """The host with any unusual port. A site is the same over http and https, with www. and without."""
    port = urlsplit(url).port
    return bare_host(url) if port in (None, 80, 443) else f"{bare_host(url)}:{port}"


def is_on_site(url: str, home: str) -> bool:
    """On a provider's shared host, a site that lives in /~name/ ends there."""
    owner = _owner_folder(home)
    return server_of(url) == server_of(home) and (owner is None or owner == _owner_folder(url))


def page_key(url: str) -> str:
    """Equal for the spellings of one page's address, whatever the order of its parameters."""
    return url_key(canonicalize_url(url))


def requestable(url: str) -> str | None:
    """The address as it is sent, less the session ids that would make it a new page at every visit."""
    try:
        parts = urlsplit(safe_url_string(url))
        server_of(url)
    except ValueError:
        return None
    query = "&".join(pair for pair in parts.query.split("&") if not _SESSION_PARAMETER.match(pair))
    address = parts._replace(path=_SESSION_IN_PATH.sub("", parts.path), query=query, fragment="").geturl()
    return address if parts.scheme in ("http", "https") and len(address) <= _LONGEST_URL else None


def _owner_folder(url: str) -> str | None:
    folder = unquote(urlsplit(url).path).removeprefix("/").partition("/")[0]
    return folder if folder.startswith("~") else None
