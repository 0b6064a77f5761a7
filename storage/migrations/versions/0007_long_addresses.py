"""Addresses of any length on PostgreSQL, whose ordinary indexes refuse a value of more than about 2,700 bytes."""

from alembic import op

revision = "0007"
down_revision = "0006"

_KEYS = (
    ("sites", "url", "uq_sites_url"),
    ("pages", "url", "uq_pages_url"),
    ("troubles", "subject", "pk_troubles"),
    ("site_searches", "site_url", "pk_site_searches"),
    ("leases", "name", "pk_leases"),
)


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    for table, column, constraint in _KEYS:
        op.drop_constraint(constraint, table)
        op.execute(f"ALTER TABLE {table} ADD CONSTRAINT {constraint} EXCLUDE USING hash ({column} WITH =)")
