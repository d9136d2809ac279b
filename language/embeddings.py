"""Sentence embeddings of English text, from all-MiniLM-L6-v2."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
WEIGHTS, VOCABULARY = "onnx/model_quantized.onnx", "tokenizer.json"
DIMENSIONS = 384
MOST_TOKENS = 24  # a headline and the start of a lead; 48 cost twice as much, and score no better
BATCH = 8  # a quarter quicker than one at a time. The model rounds a batch as a whole, which is only noise

Embeddings = NDArray[np.float32]  # a row of unit length for each text, or of zeros for none


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        self._tokenizer = Tokenizer.from_file(str(folder / VOCABULARY))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        options.add_session_config_entry("optimization.enable_gelu_approximation", "1")  # a tenth quicker
        self._model = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])
        self._thread = ThreadPoolExecutor(1)

    def encode(self, texts: Iterable[str]) -> Iterator[Embeddings]:
        """Returns at once. The model runs on another core while the caller does something else."""
        token_ids = [self._tokenizer.encode(text[: 10 * MOST_TOKENS]).ids for text in texts]
        by_length = defaultdict(list)  # so that no batch needs padding
        for position, ids in enumerate(token_ids):
            by_length[len(ids)].append(position)
        places: dict[int, tuple[Future, int]] = {}
        for positions in by_length.values():
            for start in range(0, len(positions), BATCH):
                batch = positions[start : start + BATCH]
                run = self._start(np.array([token_ids[position] for position in batch]))
                places |= {position: (run, row) for row, position in enumerate(batch)}
        means = (run.result()[0][row].mean(axis=0) for _, (run, row) in sorted(places.items()))
        return (mean / np.linalg.norm(mean) for mean in means)

    def _start(self, ids: NDArray[np.int64]) -> Future:
        # The thread does nothing but run the model, which is the part that needs no interpreter lock.
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._thread.submit(self._model.run, None, inputs)


def model_folder(download: bool) -> Path:
    """In Hugging Face's cache, which is asked first. Raises OSError if the model cannot be had."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in (WEIGHTS, VOCABULARY):
        cached = try_to_load_from_cache(MODEL, name)
        path = (
            cached if isinstance(cached, str) else hf_hub_download(MODEL, name, local_files_only=not download)
        )
    return Path(path).parent


def pack(vector: Embeddings) -> bytes:
    """A byte a dimension, which changes a cosine by less than 0.001."""
    return bytes(np.round(127 * vector / np.abs(vector).max()).astype(np.int8).tobytes())


def unpack(packed: Sequence[bytes | memoryview | None]) -> Embeddings:
    joined = b"".join([each or bytes(DIMENSIONS) for each in packed])
    vectors = np.frombuffer(joined, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
    return vectors
