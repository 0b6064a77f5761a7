"""The root of the errors that a user can cause and mend."""


class MoyooshiError(Exception):
    """Its message is one line that names the cause. The command line prints it without a traceback."""


class PageRefusedError(MoyooshiError):
    """The page is past a limit of size or nesting, so none of it was read."""
