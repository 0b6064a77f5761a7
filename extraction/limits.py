"""The largest page that is read. A page past a limit is refused whole, never shortened."""

# Sixty times the largest page of the corpus, and far above a city's calendar for a whole year.
MAX_PAGE_BYTES = 10 * 1024 * 1024

# libxml2's own limit. Hand-written pages that never close their <font> tags reach a few hundred.
MAX_DEPTH = 2048
