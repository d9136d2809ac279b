"""An article's embedding. It is an extra signal: without the model, or in another language, there is none."""

import logging
import threading
import time
from concurrent.futures import Future, wait
from pathlib import Path

from django.conf import settings

from language.embeddings import Encoder, model_folder, pack

logger = logging.getLogger(__name__)

RETRY_AFTER, LONGEST_WAIT = 3600, 20  # seconds

_encoder: Encoder | None = None
_next_try = 0.0


def embedding_of(title: str, text: str, lang: str) -> bytes:
    """Packed, or empty."""
    encoder = _loaded() if lang == "en" and (title or text) else None
    return pack(encoder.encode(f"{title}. {text[:400]}".strip(". "))) if encoder else b""


def _loaded() -> Encoder | None:
    global _encoder, _next_try
    source = settings.PNFS_EMBEDDINGS
    if source == "off":
        return None
    if _encoder is None and time.monotonic() >= _next_try:
        try:
            _encoder = Encoder(_folder(source))
        except Exception as error:  # the hub's client and the runtime each have errors of their own
            _next_try = time.monotonic() + RETRY_AFTER
            if source != "cached":
                logger.warning("Going on without the embedding model: %s", str(error).partition("\n")[0])
    return _encoder


def _folder(source: str) -> Path:
    if source != "on":
        return model_folder(download=False) if source == "cached" else Path(source)
    folder: Future[Path] = Future()

    def download() -> None:
        global _next_try
        try:
            folder.set_result(model_folder(download=True))
            _next_try = 0.0  # if it came late, the next article picks it up
        except Exception as error:
            folder.set_exception(error)

    # The hub's client can wait for many minutes on a network that drops its packets.
    threading.Thread(target=download, daemon=True).start()
    if not wait([folder], LONGEST_WAIT).done:
        raise TimeoutError("it has not arrived yet")
    return folder.result()
