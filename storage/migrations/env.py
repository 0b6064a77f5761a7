"""Alembic runs this file, with the connection that `storage.migrations.upgrade` hands it."""

from alembic import context

from storage.migrations import VERSION_TABLE
from storage.models import Base

# The metadata lends its naming convention, so that a constraint has one name on either database.
context.configure(
    connection=context.config.attributes["connection"], version_table=VERSION_TABLE, target_metadata=Base.metadata
)
context.run_migrations()
