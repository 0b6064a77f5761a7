"""`moyooshi train`, and the corpus options that it shares with `evaluate`."""

from collections.abc import Callable
from pathlib import Path

import click

from extraction.svm.model import shipped_model
from moyooshi.cli.output import note
from moyooshi.corpus import LabelledPage, learn, load_pages, load_sites, load_vocabulary
from moyooshi.corpus.labels import LabelledTexts

_PATH = click.Path(path_type=Path)


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--exclude-sites", type=_PATH, metavar="FILE", help="Sites to leave out, one a line.")(
        command
    )
    command = click.option(
        "--vocabulary", type=_PATH, metavar="FILE", help="More to learn from: JSONL of name, when, venue and notes."
    )(command)
    return click.argument("corpus", type=_PATH)(command)


def read_corpus(
    corpus: Path, vocabulary: Path | None, exclude_sites: Path | None
) -> tuple[list[LabelledPage], LabelledTexts]:
    pages = load_pages(corpus, load_sites(exclude_sites) if exclude_sites else ())
    return pages, load_vocabulary(vocabulary) if vocabulary else ()


def word_corpus(pages: list[LabelledPage]) -> str:
    sites = len({page.site for page in pages})
    return f"{len(pages)} page{'s' * (len(pages) != 1)} of {sites} site{'s' * (sites != 1)}"


@click.command()
@corpus_options
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="model.npz",
    show_default=True,
    help="Where to write the model. Its name ends in .npz.",
)
@click.option("--from-scratch", is_flag=True, help="Start from nothing, and not from the shipped model.")
def train(corpus: Path, vocabulary: Path | None, exclude_sites: Path | None, output: Path, from_scratch: bool) -> None:
    """Teach the SVM your own region, from a folder of labelled pages.

    It learns on top of the shipped model, so a few pages are enough.

    \b
    Example:
      moyooshi train labelled-pages --output okayama.npz
    """
    if output.suffix.lower() != ".npz":  # A slip of the hand must not replace a label or the vocabulary.
        raise click.BadParameter("a model's name ends in .npz", param_hint="--output")
    pages, words = read_corpus(corpus, vocabulary, exclude_sites)
    model = learn(pages, words, None if from_scratch else shipped_model())
    model.save(output)
    note(f"Learned from {word_corpus(pages)}. Use it with --model {output}")
