"""Finds small local events on Japanese web sites."""
