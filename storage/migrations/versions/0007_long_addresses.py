"""Addresses of any length on PostgreSQL, whose ordinary indexes refuse a value of more than about 2,700 bytes."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    for table in ("sites", "pages"):
        op.drop_constraint(f"uq_{table}_url", table)
        op.execute(f"ALTER TABLE {table} ADD CONSTRAINT uq_{table}_url EXCLUDE USING hash (url WITH =)")
