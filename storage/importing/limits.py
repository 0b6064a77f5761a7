"""The largest file that is imported. One past a limit is refused whole."""

# 浜松's list of 1,894 events, the largest that we know, is 1 MiB.
MAX_FILE_BYTES = 50 * 2**20
# A sheet's XML takes a few times the room of the same rows as CSV.
MAX_UNPACKED_BYTES = 100 * 2**20
# An import is one transaction, which keeps crawls waiting.
MAX_ROWS = 100_000
# Of all rows and rules together.
MAX_SESSIONS = 2 * MAX_ROWS
# The standard list has 79.
MAX_COLUMNS = 200
# A day outside these is a slip of the hand, or a program's way to say "never".
YEARS = range(1970, 2100)
