"""py3langid's model of byte n-grams, with its two large tables left on disk.

Its own loader holds 75 MB for as long as the process lives, and one text needs a few hundred rows.
"""

import lzma
import math
import os
import shutil
import struct
import tempfile
from array import array
from typing import IO
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

_ZIP_HEADER = struct.Struct("<26xHH")  # it ends with the lengths of two fields that precede the data


def load_identifier() -> LanguageIdentifier:
    if not hasattr(os, "pread"):  # Windows
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    unpacked = tempfile.TemporaryFile()  # noqa: SIM115  (it lasts as long as the tables)
    with lzma.open(MODEL_DIR / MODEL_FILE) as packed:
        shutil.copyfileobj(packed, unpacked)
    unpacked.seek(0)
    with np.load(unpacked) as arrays:
        priors, classes = arrays["pc"], arrays["classes"].tolist()
        features, rows = (array("i", arrays[name].tolist()) for name in ("out_feat", "nextmove_row"))
    weights, moves = _Weights(unpacked, "ptc"), _Moves(unpacked, "nextmove")
    return LanguageIdentifier(weights, priors, classes, moves, features, tk_row=rows)


class _Table:
    """An array in an uncompressed .npz file. If mapped, nearly all of it would soon be in memory again."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        with ZipFile(file) as archive:
            file.seek(archive.getinfo(f"{name}.npy").header_offset)
        file.seek(sum(_ZIP_HEADER.unpack(file.read(_ZIP_HEADER.size))), os.SEEK_CUR)
        np.lib.format.read_magic(file)
        shape, _, self._type = np.lib.format.read_array_header_1_0(file)
        self._file, self._start, self._size = file, file.tell(), self._type.itemsize * math.prod(shape[1:])

    def _row(self, at: int) -> bytes:
        return os.pread(self._file.fileno(), self._size, self._start + at * self._size)


class _Moves(_Table):
    def __getitem__(self, at: int) -> int:
        return int.from_bytes(self._row(at), "little")


class _Weights(_Table):
    def __getitem__(self, rows: NDArray[np.intp]) -> NDArray:
        return np.frombuffer(b"".join(map(self._row, rows.tolist())), self._type).reshape(len(rows), -1)
