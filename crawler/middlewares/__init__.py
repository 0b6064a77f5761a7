"""Downloader middlewares: what may be asked for, and when."""
