"""py3langid's model of byte n-grams, with its two large tables left on disk.

Its own loader holds 75 MB for as long as the process lives, and one text needs a few hundred rows.
"""

import lzma
import math
import os
import shutil
import tempfile
from array import array
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier


def load_identifier() -> LanguageIdentifier:
    with tempfile.TemporaryFile() as unpacked:
        with lzma.open(MODEL_DIR / MODEL_FILE) as packed:
            shutil.copyfileobj(packed, unpacked)
        unpacked.seek(0)
        with np.load(unpacked) as arrays:
            weights, moves = _Weights(arrays.zip, "ptc"), _Moves(arrays.zip, "nextmove")
            features, rows = (array("i", arrays[name].tolist()) for name in ("out_feat", "nextmove_row"))
            classes = arrays["classes"].tolist()
            return LanguageIdentifier(weights, arrays["pc"], classes, moves, features, tk_row=rows)


class _Table:
    """An array in a temporary file. If that were mapped, nearly all of it would soon be in memory again."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115  (it lasts as long as the table)
        with archive.open(f"{name}.npy") as stored:
            np.lib.format.read_magic(stored)
            shape, _, self._type = np.lib.format.read_array_header_1_0(stored)
            shutil.copyfileobj(stored, self._file)
        self._file.flush()
        self._size = self._type.itemsize * math.prod(shape[1:])

    def _row(self, at: int) -> bytes:
        return os.pread(self._file.fileno(), self._size, at * self._size)


class _Moves(_Table):
    def __getitem__(self, at: int) -> int:
        return int.from_bytes(self._row(at), "little")


class _Weights(_Table):
    def __getitem__(self, rows: NDArray[np.intp]) -> NDArray:
        return np.frombuffer(b"".join(map(self._row, rows.tolist())), self._type).reshape(len(rows), -1)
