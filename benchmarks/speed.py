"""Times extraction beside a bare lxml parse and trafilatura, its growth with a page's size, and a cold start.

python -m benchmarks.speed CORPUS
"""

import gc
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import lxml.html
import trafilatura

from benchmarks.ablation import PLAIN_LISTS_ONLY, standing_in
from benchmarks.generated import AS_OF, SHAPES
from extraction.reading import read_records
from moyooshi import extract_events
from moyooshi.corpus import LabelledPage, load_pages

ROUNDS = 7


def fastest(jobs: Sequence[Callable[[], object]]) -> list[float]:
    """Each job's least CPU seconds. They take turns, so that a busy machine slows them alike."""
    least = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for place, job in enumerate(jobs):
            gc.collect()
            start = time.process_time()
            job()
            least[place] = min(least[place], time.process_time() - start)
    return least


def peak_memory(job: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def compare(pages: Sequence[LabelledPage]) -> None:
    def without_svm(page: LabelledPage) -> object:
        return read_records(page.html, page.label.url, page.label.as_of, None)

    def read_all(reader: Callable[[LabelledPage], object], stand_ins: dict[str, object]) -> None:
        with standing_in(stand_ins):
            for page in pages:
                reader(page)

    readers: dict[str, tuple[Callable[[LabelledPage], object], dict[str, object]]] = {
        "lxml parse": (lambda page: lxml.html.fromstring(page.html), {}),
        "trafilatura.extract": (lambda page: trafilatura.extract(page.html), {}),
        "moyooshi": (lambda page: extract_events(page.html, page.label.url, page.label.as_of), {}),
        "moyooshi, no SVM": (without_svm, {}),
        "plain lists only": (without_svm, PLAIN_LISTS_ONLY),
        "steps 1 and 2 only": (without_svm, {"extraction.reading.propose_regions": lambda *_: []}),
    }
    seconds = fastest([partial(read_all, *reader) for reader in readers.values()])
    print(f"{f'{len(pages)} pages':28}{'ms a page':>10}{'× lxml':>10}{'speed over trafilatura':>24}")
    for name, taken in zip(readers, seconds, strict=True):
        print(f"{name:28}{1000 * taken / len(pages):10.2f}{taken / seconds[0]:10.1f}{seconds[1] / taken:24.2f}")


def grow() -> None:
    print(f"\n{'ten times the':28}{'× time':>10}{'× memory':>10}{'size':>10}{'records':>10}")
    for name, (generate, count) in SHAPES.items():
        small, large = (partial(extract_events, generate(size), "", AS_OF) for size in (count, 10 * count))
        seconds = fastest([small, large])
        memory = peak_memory(large) / peak_memory(small)
        print(f"{name:28}{seconds[1] / seconds[0]:10.1f}{memory:10.1f}{10 * count:10}{len(large()):10}")


def start_cold(corpus: Path) -> None:
    largest = max(corpus.glob("*.html"), key=lambda file: file.stat().st_size)
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "moyooshi", "extract", largest], capture_output=True, check=True)
        seconds.append(time.perf_counter() - start)
    print(f"\nmoyooshi extract on the largest page, start-up included: {median(seconds):.2f} s")


if __name__ == "__main__":
    compare(load_pages(Path(sys.argv[1])))
    grow()
    start_cold(Path(sys.argv[1]))
