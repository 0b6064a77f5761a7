"""`moyooshi serve`"""

import re

import click

from moyooshi.cli.options import database_option
from moyooshi.cli.output import note
from moyooshi.web.publication import DEFAULT_TITLE, Publication
from moyooshi.web.server import LOOPBACK, serve_until_stopped
from storage.read_only import open_read_only

_SITE_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(?:/[\w./~-]*)?", re.ASCII)


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, metavar="ADDRESS", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--title", default=DEFAULT_TITLE, metavar="TEXT", help="The page's name.")
@click.option("--public-url", metavar="URL", help="The address that residents use, if a proxy stands in front.")
@database_option
def serve(host: str, port: int, title: str, public_url: str | None, db: str | None) -> None:
    """Show stored events as a web page for residents.

    The page is in Japanese, and only reads the database. By default only this machine can reach it.

    \b
    Example:
      moyooshi serve --title 倉敷の催し
    """
    if public_url and not _SITE_ADDRESS.fullmatch(public_url):
        raise click.UsageError("write --public-url like https://www.example.jp/events/")
    if not host.strip():  # an unset shell variable must not open the page to everyone
        raise click.UsageError("--host is empty; 0.0.0.0 listens on every address")
    with open_read_only(db) as database:
        serve_until_stopped(Publication(database, title, public_url), host, port, on_ready=announce)


def announce(address: str) -> None:
    note(f"Serving at {address} until Ctrl-C.")
