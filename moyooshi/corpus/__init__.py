"""Labelled pages: reading them, learning from them and scoring against them."""
