"""What can be wrong with a seed list."""


class SeedError(Exception):
    """Its message is one line that names the cause. The command line prints it without a traceback."""
