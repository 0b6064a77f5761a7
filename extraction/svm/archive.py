"""A model's file: an .npz of plain numbers. Equal models give equal bytes, and reading one runs no code."""

import io
import zlib
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from extraction.errors import MoyooshiError
from extraction.svm.features import BUCKETS
from extraction.svm.model import EVENT_ROLES, MOST_OF_A_ROLE, ROLES

# Weights mean nothing without the features that they were learned on. Once released, a format's features never
# change: new ones take a new number, and the old ones stay to read the models that users have trained.
FORMAT = 1
# Nearly twice the size of a model whose weights do not compress at all.
MAX_MODEL_BYTES = 5 * 2**20

_FORMAT_ARRAY = "moyooshi_svm_format"
_LAYOUT = {
    _FORMAT_ARRAY: ("<i4", (1,)),
    "weights": ("<i2", (BUCKETS, len(ROLES))),
    "make_up": ("<f4", (len(EVENT_ROLES), MOST_OF_A_ROLE + 1)),
    "evidence": ("u1", (BUCKETS,)),
}
_DAMAGE = (BadZipFile, zlib.error, KeyError, ValueError, EOFError, OSError, RuntimeError)


def write_arrays(path: Path, *arrays: NDArray[Any]) -> None:
    """An earlier file at `path` is replaced only once the new one is whole."""
    partial = path.with_name(f"{path.name}.part")
    try:
        try:
            with ZipFile(partial, "w") as archive:
                for name, array in zip(_LAYOUT, (np.array([FORMAT]), *arrays), strict=True):
                    archive.writestr(ZipInfo(f"{name}.npy"), _header(name) + _bytes(name, array), ZIP_DEFLATED)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise MoyooshiError(f"the model cannot be written to {path}: {error.strerror}") from error


def read_arrays(path: Path) -> tuple[NDArray[np.int16], NDArray[np.float32], NDArray[np.uint8]]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MODEL_BYTES + 1)
    except OSError as error:
        raise MoyooshiError(f"the model {path} cannot be read: {error.strerror}") from error
    if len(content) > MAX_MODEL_BYTES:
        raise MoyooshiError(f"{path} is larger than a model's size limit of {MAX_MODEL_BYTES // 2**20} MiB")
    if not content.startswith(b"PK") or _FORMAT_ARRAY.encode() not in content:
        raise MoyooshiError(f"{path} is not a model written by `moyooshi train`")
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if _read(archive, _FORMAT_ARRAY)[0] > FORMAT:
                raise MoyooshiError(f"the model {path} was written by a newer moyooshi: upgrade, or train it again")
            weights, make_up, evidence = (_read(archive, name) for name in ("weights", "make_up", "evidence"))
        if not ((make_up > 0) & (make_up <= 1)).all():
            raise ValueError("a share is out of range")
    except _DAMAGE as error:
        raise MoyooshiError(f"the model {path} is damaged: copy or train it again") from error
    return weights, make_up, evidence


def _bytes(name: str, array: NDArray[Any]) -> bytes:
    return array.astype(_LAYOUT[name][0]).tobytes()


def _header(name: str) -> bytes:
    kind, shape = _LAYOUT[name]
    header = io.BytesIO()
    npy.write_array_header_1_0(header, {"descr": kind, "fortran_order": False, "shape": shape})
    return header.getvalue()


def _read(archive: ZipFile, name: str) -> NDArray[Any]:
    """Unlike numpy.load, this believes no size that the file states."""
    kind, shape = _LAYOUT[name]
    with archive.open(f"{name}.npy") as member:
        npy.read_magic(member)
        if npy.read_array_header_1_0(member) != (shape, False, np.dtype(kind)):
            raise ValueError("an array has another shape")
        return np.frombuffer(member.read(MAX_MODEL_BYTES), kind).reshape(shape)
