"""Which sites are crawled by the timetable, how each has fared, and who is visiting which host."""

revision = "0005"
down_revision = "0003"


def upgrade() -> None:
    pass
