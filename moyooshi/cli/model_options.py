"""--model and --no-svm, for the commands that read pages."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path

import click

from extraction.svm.model import load_model, shipped_model


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `model: Model | None`: the shipped model, the user's own, or none."""

    @click.option(
        "--model",
        "model_file",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A model written by `moyooshi train`. Default: the shipped one.",
    )
    @click.option("--no-svm", is_flag=True, help="Label texts by their cues alone, with no model.")
    @wraps(command)
    def with_model(*, model_file: Path | None, no_svm: bool, **others: object) -> None:
        if no_svm and model_file:
            raise click.UsageError("--model and --no-svm contradict each other: give only one")
        command(model=None if no_svm else load_model(model_file) if model_file else shipped_model(), **others)

    return with_model
