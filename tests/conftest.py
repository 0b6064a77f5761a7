"""No test, nor any process that it starts, may reach the user's database or proxy."""

import os

import pytest

from tests.postgresql import cluster, database_location, migrated_template, postgresql_url, pytest_runtest_logreport

__all__ = ["cluster", "database_location", "migrated_template", "postgresql_url", "pytest_runtest_logreport"]


@pytest.fixture(autouse=True, scope="session")
def apart_from_the_user(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MOYOOSHI_DB", str(tmp_path_factory.mktemp("default") / "moyooshi.db"))
        patch.setenv("no_proxy", "*")
        yield


@pytest.fixture(scope="session")
def users_environment():
    """The environment as it was, for the one job that needs the network: installing."""
    return _USERS_ENVIRONMENT


_USERS_ENVIRONMENT = dict(os.environ)
