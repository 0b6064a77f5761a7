from tests.storage.world import world

__all__ = ["world"]
