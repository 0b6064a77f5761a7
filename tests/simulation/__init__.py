"""A prefecture that lives on loopback, on a clock that tests move."""

import pytest

pytest.register_assert_rewrite("tests.simulation.fortnight", "tests.simulation.prefecture")
