"""Scores merging on labelled pairs of records, in both orders of import, and fails if a score is under its floor.

python -m benchmarks.merging SHARED
"""

import json
import subprocess
import sys
from pathlib import Path

# Floors only rise.
FLOORS = {"P": 0.99, "R": 0.95}


def score(shared: Path, *options: str) -> dict[str, float]:
    scorer, pairs = shared / "tools" / "score_merging.py", shared / "duplicates" / "pairs.jsonl"
    program = Path(sys.executable).with_name("moyooshi")
    scores: dict[str, float] = json.loads(subprocess.check_output([sys.executable, scorer, pairs, program, *options]))
    return scores


def main(shared: Path) -> None:
    forward, backward = score(shared), score(shared, "--reversed")
    print(f"merging: {forward}; in the opposite order: {backward}")
    if forward != backward:
        sys.exit("merging depends on the order of import")
    if low := [measure for measure, floor in FLOORS.items() if forward[measure] < floor]:
        sys.exit(f"merging is under its floor in {' and '.join(low)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
