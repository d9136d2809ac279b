"""Sentence embeddings: vectors whose cosine says how close two texts are in meaning.

There are two models, each with an `Encoder`. `english` is quick, and the better judge of two English texts.
`multilingual` compares texts in any of about fifty languages. A vector of one says nothing about a vector of
the other. `hub` downloads their files, and `preparing` keeps what is made from them. This module has the form
in which vectors are stored.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 384

Embeddings = NDArray[np.float32]  # a row of unit length for each text, or of zeros for none


def pack(vector: Embeddings) -> bytes:
    """Quantises a vector to a byte a dimension, which changes a cosine by less than 0.001."""
    return bytes(np.round(127 * vector / np.abs(vector).max()).astype(np.int8).tobytes())


def unpack(packed: Sequence[bytes | memoryview | None]) -> Embeddings:
    joined = b"".join([each or bytes(DIMENSIONS) for each in packed])
    vectors = np.frombuffer(joined, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1)[:, None]
    return vectors
