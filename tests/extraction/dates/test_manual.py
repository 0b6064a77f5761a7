import doctest
from pathlib import Path


def test_the_manuals_example_runs():
    page = Path(__file__).parents[3] / "docs" / "dates.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
