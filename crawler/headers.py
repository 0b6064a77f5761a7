"""HTTP headers as text."""

from scrapy.http import Headers


def header_text(headers: Headers, name: str) -> str | None:
    """Latin-1 gives every byte a letter, so a validator can be sent back exactly as it came."""
    value = headers.get(name)
    return value.decode("latin-1").replace("\0", "").strip() if value else None
