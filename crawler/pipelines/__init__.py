"""The item pipeline: a page is read, then stored."""
