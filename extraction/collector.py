"""Holds Python's cycle collector off while a page is read."""

import gc


class CollectorPause:
    """A reading keeps nearly all that it makes, so each pass over it frees nothing, and a large page gets many.

    It is no `contextmanager`, whose exit makes an object and so sets off a pass just before the reading is dropped.
    """

    def __enter__(self) -> None:
        self._was_on = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_on:
            gc.enable()
