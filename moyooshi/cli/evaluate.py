"""`moyooshi evaluate`"""

from collections.abc import Iterable
from pathlib import Path

import click

from moyooshi.cli.output import print_table
from moyooshi.cli.train import corpus_options, read_corpus, word_corpus
from moyooshi.corpus import DEFAULT_FOLDS, Measure, Report
from moyooshi.corpus.evaluation import evaluate_methods


@click.command()
@corpus_options
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    default=DEFAULT_FOLDS,
    show_default=True,
    metavar="N",
    help="How many groups the sites are dealt into.",
)
def evaluate(corpus: Path, vocabulary: Path | None, exclude_sites: Path | None, folds: int) -> None:
    """Score the tree, SVM and joined methods on labelled pages.

    Each page is read with a model learned from scratch on other sites.

    \b
    Example:
      moyooshi evaluate labelled-pages --folds 5
    """
    pages, words = read_corpus(corpus, vocabulary, exclude_sites)
    evaluation = evaluate_methods(pages, words, folds)
    reports = evaluation.reports
    click.echo(f"{word_corpus(pages)}, out-of-fold in {evaluation.folds} folds grouped by site")
    blocks = {name: report.listing[Measure.BLOCK] for name, report in reports.items() if report.listing}
    if blocks:
        click.echo("\nBlocks on listings (the paper's Table 1)")
        print_table(("method", "precision", "recall", "F"), [_row(name, (*s, s.f)) for name, s in blocks.items()])
    click.echo("\nAll measures")
    columns = [_measures(report) for report in reports.values()]
    print_table(("measure", *reports), [_row(title, (column[title] for column in columns)) for title in columns[0]])
    click.echo(f"\nThe SVM's accuracy per text node: {evaluation.text_accuracy:.3f}")


def _measures(report: Report) -> dict[str, float]:
    measures = {f"listings, {measure} F": score.f for measure, score in report.listing.items()}
    measures |= {f"detail pages, {measure} F": score.f for measure, score in report.detail.items()}
    if report.negative is not None:
        measures["no event invented"] = report.negative
    return measures


def _row(title: str, figures: Iterable[float]) -> list[str]:
    return [title, *(f"{figure:.3f}" for figure in figures)]
