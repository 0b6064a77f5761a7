"""What is remembered of the search for a site's listings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "site_searches",
        sa.Column("site_url", sa.Text, primary_key=True),
        sa.Column("searched_on", sa.Date),
        sa.Column("listings", sa.JSON, nullable=False),
    )
