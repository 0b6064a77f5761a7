"""The skeletons of one site's pages, kept until its frame is known."""

import pickle
import zlib

from extraction.skeleton import Skeleton

# Some twenty usual pages, so a small site pays nothing. Fifty sites wait at once.
_UNCOMPRESSED_BYTES = 512 * 1024


class Skeletons:
    """By address. Past an allowance they are compressed, which costs far less than parsing the page again."""

    def __init__(self) -> None:
        self._kept: dict[str, Skeleton | bytes] = {}
        self._bytes = 0

    def __contains__(self, url: str) -> bool:
        return url in self._kept

    def __setitem__(self, url: str, skeleton: Skeleton) -> None:
        self._bytes += skeleton.size
        fits = self._bytes <= _UNCOMPRESSED_BYTES
        self._kept[url] = skeleton if fits else zlib.compress(pickle.dumps(skeleton), zlib.Z_BEST_SPEED)

    def __getitem__(self, url: str) -> Skeleton:
        kept = self._kept[url]
        return kept if isinstance(kept, Skeleton) else pickle.loads(zlib.decompress(kept))
