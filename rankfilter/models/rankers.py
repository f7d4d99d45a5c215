"""Cross-encoders, which read a question and a text together, and give a logit."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.models.conversion import int8_build
from rankfilter.models.loading import HubModel, by_name, loaded_once
from rankfilter.models.onnx_model import OnnxModel
from rankfilter.support.progress import Progress
from rankfilter.support.threads import on_every_core

MS_MARCO = HubModel(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    (
        "config.json",
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
        "special_tokens_map.json",
    ),
)
MAX_TOKENS = 160  # a long text's opening ranks as well as the whole or its best passage, and costs less
_MAX_CHARS = MAX_TOKENS * 30


class QuantizedRanker:
    """QuantizedRanker is the local judge's cross-encoder, in its int8 ONNX build."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        build = int8_build(MS_MARCO, "ranker", folder, progress)
        try:
            self._model = OnnxModel(build, folder / "tokenizer.json", MAX_TOKENS)
        except Exception as error:
            raise RankfilterError(
                f"The converted model is damaged; delete {build} to make it again."
            ) from error

    def logits(self, question: str, texts: Sequence[str]) -> list[float]:
        return on_every_core(lambda text: float(self._model.run((question, text[:_MAX_CHARS]))[0]), texts)


class TorchRanker:
    """A TorchRanker runs any sentence-transformers cross-encoder that a policy names."""

    def __init__(self, name: str, **options: Any) -> None:
        from sentence_transformers import CrossEncoder
        from transformers.utils import logging

        logging.disable_progress_bar()
        self._model = CrossEncoder(name, **options)
        self._lock = threading.Lock()  # its tokenizer refuses two threads at once

    def logits(self, question: str, texts: Sequence[str]) -> list[float]:
        if self._model.num_labels != 1:
            raise RankfilterError("This cross-encoder gives several numbers for a text; choose a reranker.")
        with self._lock:
            pairs = [(question, text[:_MAX_CHARS]) for text in texts]
            found = self._model.predict(
                pairs, batch_size=8, show_progress_bar=False, activation_fn=lambda raw: raw
            )
        return [float(logit) for logit in found]


def prepare_quantized(progress: Progress) -> None:
    """Download and convert the local judge's cross-encoder, without loading it."""
    int8_build(MS_MARCO, "ranker", MS_MARCO.fetch(progress), progress)


def quantized_ranker(progress: Progress) -> QuantizedRanker:
    """Return the local judge's cross-encoder, loading it on first use."""
    return MS_MARCO.load(partial(QuantizedRanker, progress=progress), progress, "int8")


def named_ranker(name: str, progress: Progress) -> TorchRanker:
    """Return the named cross-encoder, loading it on first use."""
    return loaded_once(name, lambda: by_name(TorchRanker, name, progress), progress, "cross-encoder")
