"""What is remembered of the search for a site's listings."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
