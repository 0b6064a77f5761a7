"""Sharing rounds among machines. A lease says whose a host is; procrastinate carries each batch to a free worker."""
