"""Turning texts into unit vectors."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.models.loading import HubModel, by_name, loaded_once
from rankfilter.models.onnx_model import OnnxModel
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
    def __init__(self, folder: Path) -> None:
        self._model = OnnxModel(folder / "onnx/model_quantized.onnx", folder / "tokenizer.json", _MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.stack(on_every_core(self._encode_one, texts))

    def _encode_one(self, text: str) -> Vectors:
        mean: Vectors = self._model.run(text[:_MAX_CHARS]).mean(axis=0)
        return mean / np.linalg.norm(mean)


class SentenceTransformerEmbedder:
    def __init__(self, name: str, progress: Progress) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = by_name(SentenceTransformer, name, progress)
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
