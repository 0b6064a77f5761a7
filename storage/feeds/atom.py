"""Atom (RFC 4287), for feed readers."""

import uuid
from collections.abc import Iterable, Iterator
from datetime import datetime
from xml.sax.saxutils import escape, quoteattr

from storage import clock
from storage.feeds.wording import as_link, days_of, description_of, links_of, plain, title_of
from storage.models import Event

_OPENING = (
    '<?xml version="1.0" encoding="utf-8"?>\n'
    '<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="ja">\n'
    "<generator>moyooshi</generator>\n"
)


def atom_pieces(events: Iterable[Event], title: str, link: str | None) -> Iterator[str]:
    name = escape(plain(title))
    yield _OPENING
    yield f'<id>{_urn(plain(link or title))}</id>\n<title type="text">{name}</title>\n'
    # Atom wants this before the entries, and a stream does not know its newest one yet.
    yield f"<updated>{_moment(clock.now())}</updated>\n<author><name>{name}</name></author>\n"
    if address := as_link(link):
        yield f"<link href={quoteattr(address)}/>\n"
    yield from map(_entry, events)
    yield "</feed>\n"


def is_our_atom(opening: bytes) -> bool:
    return opening.replace(b"\r\n", b"\n").startswith(_OPENING.encode())


def _entry(event: Event) -> str:
    links = (
        f'<link rel="{"related" if number else "alternate"}" href={quoteattr(address)}/>'
        for number, address in enumerate(links_of(event))
    )
    lines = (
        f"<id>{_urn(event.public_id)}</id>",
        f'<title type="text">{escape(f"{title_of(event)} {plain(days_of(event))}".strip())}</title>',
        f"<published>{_moment(event.created_at)}</published>",
        f"<updated>{_moment(event.changed_at)}</updated>",
        *links,
        f'<content type="text">{escape(description_of(event))}</content>',
    )
    return "".join(["<entry>\n", *(f"  {line}\n" for line in lines), "</entry>\n"])


def _urn(name: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"moyooshi:{name}").urn


def _moment(moment: datetime) -> str:
    return moment.replace(tzinfo=clock.JAPAN).isoformat(timespec="seconds")
