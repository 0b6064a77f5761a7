"""Times a crawl beside a bare Scrapy spider, an unchanged recrawl, and a crawl of ten times the sites.

python -m benchmarks.crawl [SITES]

Each crawl is a process of its own, and the sites are served by another. Times are the crawling process's CPU.
"""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crawl_sites import PAGES_A_SITE

SITES = 300
# The bare spider and the first crawl take turns, and each one's median counts: a machine's speed drifts.
ROUNDS = 5


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float
    output: str


def measure(*arguments: object) -> Cost:
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed:\n{output}")
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10), output
    )


def crawl(seeds: Path, database: Path, sites: int, *, expecting: str = "") -> Cost:
    cost = measure("moyooshi", "crawl", "--seeds", seeds, "--db", database, "--delay", 0)
    if cost.output.count(f": {PAGES_A_SITE} pages, {expecting}") != sites or "no events" in cost.output:
        sys.exit(f"the crawl did not read every page as expected:\n{cost.output}")
    return cost


def compare(rows: list[str], folder: Path) -> None:
    sites = len(rows) - 1
    one, tenth, every = (folder / f"{count}.csv" for count in (1, sites // 10, sites))
    for seeds in (one, tenth, every):
        seeds.write_text("".join(rows[: 1 + int(seeds.stem)]), encoding="utf-8")
    pages = sites * PAGES_A_SITE
    start = crawl(one, folder / "one.db", 1)
    small = crawl(tenth, folder / "tenth.db", sites // 10)
    bares, firsts = [], []
    for _ in range(ROUNDS):
        bares.append(measure("benchmarks.crawl_bare", every))
        if int(bares[-1].output) != pages:
            sys.exit(f"the bare spider read {bares[-1].output.strip()} of {pages} pages")
        (folder / "every.db").unlink(missing_ok=True)
        firsts.append(crawl(every, folder / "every.db", sites))
    bare, first = (sorted(costs, key=lambda cost: cost.seconds)[ROUNDS // 2] for costs in (bares, firsts))
    again = crawl(every, folder / "every.db", sites, expecting="0 events new, 0 changed")

    print(f"{'start-up included':28}{'pages':>8}{'CPU s':>8}{'pages a s':>11}{'MiB':>6}")
    for name, cost, count in (
        ("bare spider", bare, pages),
        ("first crawl", first, pages),
        ("unchanged recrawl", again, pages),
        ("a tenth of the sites", small, sites // 10 * PAGES_A_SITE),
        ("one site", start, PAGES_A_SITE),
    ):
        print(f"{name:28}{count:8}{cost.seconds:8.1f}{count / cost.seconds:11.1f}{cost.mebibytes:6.0f}")
    each_further = (first.seconds - start.seconds) / (sites - 1), (small.seconds - start.seconds) / (sites // 10 - 1)
    print(f"\nspeed over the bare spider's: {bare.seconds / first.seconds:.2f} (aim: 0.25 or more)")
    print(f"recrawl over first crawl: {again.seconds / first.seconds:.2f} (aim: 0.5 or less)")
    print(
        f"ten times the sites: {first.seconds / small.seconds:.1f} × the time (aim: 12 or less), "
        f"{10 * each_further[0] / each_further[1]:.1f} × without start-up, "
        f"{first.mebibytes / small.mebibytes:.2f} × the memory"
    )
    print(f"database: {(folder / 'every.db').stat().st_size / pages / 1024:.0f} KiB a page")


def main(sites: int) -> None:
    serving = [sys.executable, "-m", "benchmarks.crawl_sites", str(sites)]
    with (
        subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server,
        TemporaryDirectory() as folder,
    ):
        assert server.stdout
        compare([server.stdout.readline() for _ in range(1 + sites)], Path(folder))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SITES)
