"""Telling a person of trouble, through the operator's command."""

import subprocess
from collections.abc import Sequence
from tempfile import TemporaryFile

from extraction.errors import MoyooshiError
from moyooshi.operating.config import Config

# Time enough to hand over a mail or call a web hook.
COMMAND_SECONDS = 60.0


class CommandError(MoyooshiError):
    """The command for trouble did not take the message."""


def tell(config: Config, lines: Sequence[str]) -> None:
    """The text comes partly from sites, so it goes only to standard input, with no shell and no control characters."""
    if not config.on_trouble:
        return
    text = "".join("".join(letter if letter.isprintable() else " " for letter in line) + "\n" for line in lines)
    # Not a pipe, which a mailer that the command leaves running would hold open.
    with TemporaryFile() as output:
        try:
            status = subprocess.run(
                config.on_trouble,
                input=f"moyooshi needs a person.\n\n{text}".encode(),
                stdout=output,
                stderr=output,
                cwd=config.path.parent if config.path else None,
                timeout=COMMAND_SECONDS,
            ).returncode
        except (OSError, ValueError) as error:
            raise CommandError(f"on_trouble cannot be started: {getattr(error, 'strerror', error)}") from error
        except subprocess.TimeoutExpired:
            raise CommandError(f"on_trouble did not end within {COMMAND_SECONDS:.0f} seconds") from None
        if status:
            output.seek(0)
            said = " ".join(output.read(300).decode(errors="replace").split())
            raise CommandError(f"on_trouble ended with status {status}{said and ': '}{said}")
