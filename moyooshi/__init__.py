"""Finds small local events on Japanese web sites."""

from extraction.dates import read_dates

__all__ = ["read_dates"]
