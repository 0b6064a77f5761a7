"""The command line. Command NAME is the attribute NAME of moyooshi.cli.NAME, imported only when it is run."""

import errno
import io
import keyword
import os
import re
import sys
from importlib import import_module
from typing import Any

import click

from extraction.errors import MoyooshiError
from moyooshi.cli.output import one_line, prepare_streams
from seeds.errors import SeedError

COMMANDS = (
    "crawl",
    "sites",
    "run",
    "worker",
    "status",
    "query",
    "export",
    "import",
    "show",
    "edit",
    "hide",
    "merge",
    "split",
    "undo",
    "review",
    "extract",
    "template",
    "train",
    "evaluate",
    "serve",
    "db",
    "demo",
)
# Errors quote a misplaced argument, and that may be a database's URL.
_CREDENTIALS = re.compile(r"(postgres[\w+]*:/+)\S*@|(password=)[^\s&]+", re.IGNORECASE)


def _shown(message: str) -> str:
    return one_line(_CREDENTIALS.sub(r"\1\2", message))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads spin, and our arrays are small
        # Click would expand * and ? on Windows, where they are parts of addresses and search words.
        return super().main(*args, **{"windows_expand_args": False, **kwargs})

    def invoke(self, ctx: click.Context) -> Any:
        """Every error that a user can cause becomes one line."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # so that a closed pipe or a full disk is met here, not at exit
        except click.UsageError as error:
            raise click.UsageError(_shown(error.format_message())) from error
        except (MoyooshiError, SeedError) as error:
            raise click.ClickException(_shown(str(error))) from error
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise  # Click itself ends quietly on a closed pipe
            sys.stdout = io.StringIO()  # or else Python would try the write again at exit
            raise click.ClickException("the output cannot be written: the disk is full") from error
        return result


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="moyooshi")
def main() -> None:
    """Find small local events on Japanese web sites.

    \b
    Example:
      moyooshi crawl --seeds sites.csv
      moyooshi export --week next events.csv
    """
