"""Turning texts into unit vectors."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.models.loading import HubModel, cannot_fetch, loaded_once, require_hub
from rankfilter.support.arrays import Vectors
from rankfilter.support.progress import Progress
from rankfilter.support.threads import on_every_core

MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("tokenizer.json", "onnx/model_quantized.onnx"),
)
_MAX_TOKENS = 256  # as the full model reads; the tokenizer's file says 128, which costs accuracy
_MAX_CHARS = 8_000  # far more than fills those tokens; spares tokenizing a whole book


class Embedder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors: ...


class QuantizedMiniLm:
    """The default model's int8 build, one text a call on every core.

    That needs no padding, and no vector depends on its neighbours, as it would in a batch quantised together.
    """

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / "onnx/model_quantized.onnx"), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.stack(on_every_core(self._encode_one, texts))

    def _encode_one(self, text: str) -> Vectors:
        # The batch call releases the GIL, which the single one does not.
        ids = np.array([self._tokenizer.encode_batch_fast([text[:_MAX_CHARS]])[0].ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


class SentenceTransformerEmbedder:
    def __init__(self, name: str, progress: Progress) -> None:
        from sentence_transformers import SentenceTransformer

        try:
            self._model = SentenceTransformer(name, local_files_only=True)
        except Exception:  # not on this computer yet
            progress(f"Downloading {name}, once only", 0, 0)
            require_hub(name)
            try:
                self._model = SentenceTransformer(name)
            except Exception as error:
                raise cannot_fetch(name, error) from error
        self._lock = threading.Lock()  # its tokenizer refuses two threads at once

    def encode(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


def build_name(name: str) -> str:
    """Names the exact model for the cache: the int8 build's vectors differ slightly from the full one's."""
    return f"{MINILM.repository}@{MINILM.revision}/{_MAX_TOKENS}" if name == DEFAULT_EMBEDDER else name


def load_embedder(name: str, progress: Progress) -> Embedder:
    if name == DEFAULT_EMBEDDER:
        return MINILM.load(QuantizedMiniLm, progress)
    return loaded_once(name, lambda: SentenceTransformerEmbedder(name, progress), progress)
