"""Turning texts into unit vectors."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.models.conversion import int8_build
from rankfilter.models.languages import foreign_share, is_foreign, language_of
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
MULTILINGUAL = "ibm-granite/granite-embedding-107m-multilingual"
GRANITE = HubModel(
    MULTILINGUAL,
    "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    ("config.json", "model.safetensors", "tokenizer.json"),
)
_MAX_TOKENS = 256  # as the full model reads; the tokenizer's file says 128, which costs accuracy
_MAX_CHARS = 8_000  # far more than fills those tokens; spares tokenizing a whole book


class Embedder(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors: ...


class QuantizedMiniLm:
    """QuantizedMiniLm is the default embedder, for English. It averages the vectors of a text's tokens."""

    def __init__(self, folder: Path) -> None:
        self._model = OnnxModel(folder / "onnx/model_quantized.onnx", folder / "tokenizer.json", _MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.stack(on_every_core(self._encode_one, texts))

    def _encode_one(self, text: str) -> Vectors:
        mean: Vectors = self._model.run(text[:_MAX_CHARS]).mean(axis=0)
        return mean / np.linalg.norm(mean)


class QuantizedGranite:
    """QuantizedGranite is the multilingual embedder. It takes the vector of a text's first token."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        build = int8_build(GRANITE, "embedder", folder, progress)
        self._model = OnnxModel(build, folder / "tokenizer.json", _MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.stack(on_every_core(lambda text: self._model.run(text[:_MAX_CHARS]), texts))
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


class SentenceTransformerEmbedder:
    """A SentenceTransformerEmbedder runs any sentence-transformers model that a policy names."""

    def __init__(self, name: str, progress: Progress) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = by_name(SentenceTransformer, name, progress)
        self._lock = threading.Lock()  # its tokenizer refuses two threads at once

    def encode(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)


def build_name(name: str) -> str:
    """Return the name of the exact model, for cache keys.

    The int8 build's vectors differ slightly from the full model's.
    """
    if model := {DEFAULT_EMBEDDER: MINILM, MULTILINGUAL: GRANITE}.get(name):
        return f"{model.repository}@{model.revision}/{_MAX_TOKENS}"
    return name


def embedder_for(name: str, question: str, texts: Sequence[str], most_foreign: float = 0.1) -> str:
    """Return the one model that can embed the question and these texts, so that their vectors compare.

    A few foreign texts among English ones change nothing. A model that the user named is always kept.
    """
    if name == DEFAULT_EMBEDDER and (
        is_foreign(language_of(question)) or foreign_share(texts) > most_foreign
    ):
        return MULTILINGUAL
    return name


def load_embedder(name: str, progress: Progress) -> Embedder:
    """Return the named embedder, downloading and loading it on first use."""
    if name == DEFAULT_EMBEDDER:
        return MINILM.load(QuantizedMiniLm, progress)
    if name == MULTILINGUAL:
        return GRANITE.load(partial(QuantizedGranite, progress=progress), progress)
    return loaded_once(name, lambda: SentenceTransformerEmbedder(name, progress), progress)
