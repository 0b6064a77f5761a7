"""`moyooshi template`"""

from pathlib import Path

import click

from extraction.errors import PageRefusedError
from extraction.limits import MAX_PAGE_BYTES
from extraction.page import Page, build_page
from extraction.parsing import parse_html
from extraction.template import Slot, Template, find_template
from moyooshi.cli.options import format_option
from moyooshi.cli.output import console, note, one_line, print_jsonl, print_table, print_utf8
from storage.feeds.excel import csv_lines


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@format_option
def template(files: tuple[str, ...], form: str) -> None:
    """Show the template that saved pages share, and their values.

    \b
    Example:
      moyooshi template spring.html summer.html autumn.html --format csv
    """
    if len(files) < 2:
        raise click.UsageError("give at least two pages: a template is what they have in common")
    found = find_template([_read_page(file) for file in files])
    {"table": _print_tables, "jsonl": _print_jsonl, "csv": _print_csv}[form](found, files)
    if not found.slot_names:
        note("The pages have the same text, so the template has no slot.")
    elif len(found.slot_names) == len(found.parts):
        note("No fixed text is on every page. They may not come from one template.")


def _read_page(file: str) -> Page:
    path = Path(file)
    try:
        with path.open("rb") as stream:
            page = build_page(parse_html(stream.read(MAX_PAGE_BYTES + 1), path.resolve().as_uri()), whole_menus=True)
    except OSError as error:
        raise click.FileError(file, error.strerror) from error
    except PageRefusedError as error:
        raise PageRefusedError(f"{file}: {error}") from error
    if not page.texts:
        raise click.ClickException(f"{one_line(file)}: the page has no text")
    return page


def _print_tables(found: Template, files: tuple[str, ...]) -> None:
    parts = [f"{{{part.name}}}" if isinstance(part, Slot) else part for part in found.parts]
    console().print(one_line(" | ".join(parts)))
    for file, values in zip(files, found.values, strict=True):
        if values:
            console().print()
            print_table(("slot", one_line(file)), values.items())


def _print_jsonl(found: Template, files: tuple[str, ...]) -> None:
    parts = [{"slot": part.name} if isinstance(part, Slot) else {"text": part} for part in found.parts]
    print_jsonl([{"template": parts}])
    names = found.slot_names
    print_jsonl(
        {"file": file, "values": {name: values.get(name) for name in names}}
        for file, values in zip(files, found.values, strict=True)
    )


def _print_csv(found: Template, files: tuple[str, ...]) -> None:
    names = found.slot_names
    rows = [
        [file, *(values.get(name, "").replace("\n", " / ") for name in names)]
        for file, values in zip(files, found.values, strict=True)
    ]
    print_utf8(csv_lines(["file", *names], rows))
