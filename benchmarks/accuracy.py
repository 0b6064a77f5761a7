"""Scores dates and pages, shows what each step of the method adds, and fails if a score is under its floor.

python -m benchmarks.accuracy SHARED
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.ablation import PLAIN_LISTS_ONLY, WITHOUT, standing_in
from extraction.reading import read_page
from extraction.svm.model import Model, shipped_model
from moyooshi.corpus import LabelledPage, Measure, fold_models, load_pages, load_sites, load_vocabulary, score
from moyooshi.corpus.files import site_of

# Floors only rise. They are out-of-fold; the reserved sites have none, since they serve only to report.
FLOORS = {"event": 0.96, "title": 0.96, "full": 0.94, "block": 0.96, "detail": 0.92, "negative": 0.95}
DATES_FLOOR = 0.99

Folds = Sequence[tuple[Model | None, list[LabelledPage]]]


def scores(folds: Folds) -> dict[str, float]:
    finds = {
        page.name: read_page(page.html, page.label.url, page.label.as_of, model=model).records
        for model, pages in folds
        for page in pages
    }
    report = score([page for _, pages in folds for page in pages], finds)
    listing = {name: report.listing[Measure[name.upper()]].f for name in ("event", "title", "full", "block")}
    return {**listing, "detail": report.detail[Measure.EVENT].f, "negative": report.negative or 0.0}


def show(name: str, row: dict[str, float]) -> None:
    print(f"{name:36}" + "".join(f"{value:10.3f}" for value in row.values()))


def dates_score(shared: Path) -> float:
    command = [sys.executable, str(shared / "tools/score_dates.py"), str(shared / "dates/cases.jsonl")]
    return float(json.loads(subprocess.check_output(command))["whole"])


def main(shared: Path) -> list[str]:
    """Returns the scores that are under their floors."""
    reserved = load_sites(Path(__file__).with_name("reserved-sites.txt"))
    pages = load_pages(shared / "pages")
    studied = [page for page in pages if site_of(page.name) not in reserved]
    folds = list(fold_models(studied, load_vocabulary(shared / "vocabulary/fields.jsonl")))

    print(" " * 36 + "".join(f"{name:>10}" for name in FLOORS))
    found = scores(folds)
    show(f"out-of-fold, {len(studied)} pages", found)
    held_out = [page for page in pages if page not in studied]
    show(f"reserved, {len(held_out)} pages", scores([(shipped_model(), held_out)]))
    show("reserved, without the SVM", scores([(None, held_out)]))
    show("without the SVM", scores([(None, studied)]))
    for step, stand_ins in WITHOUT.items():
        with standing_in(stand_ins):
            show(f"without {step}", scores(folds))
    with standing_in(PLAIN_LISTS_ONLY):
        show("plain lists only, no SVM", scores([(None, studied)]))
    dates = dates_score(shared)
    print(f"\ndate expressions read whole: {dates:.3f}")
    return [name for name, floor in FLOORS.items() if found[name] < floor] + ["dates"] * (dates < DATES_FLOOR)


if __name__ == "__main__":
    if fallen := main(Path(sys.argv[1])):
        sys.exit(f"under the floor: {', '.join(fallen)}")
