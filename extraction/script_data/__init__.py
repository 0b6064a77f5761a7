"""Events in the JSON or JavaScript data from which a page draws them. No script is ever run.

text → literals → fields → days → events; `sources` says where a page keeps such data.
"""
