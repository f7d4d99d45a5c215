"""A model that tells whether a text shows a statement to be true."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from rankfilter.models.conversion import int8_build
from rankfilter.models.loading import HubModel
from rankfilter.models.onnx_model import OnnxModel
from rankfilter.support.progress import Progress
from rankfilter.support.threads import on_every_core

DEBERTA = HubModel(
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
    "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    ("config.json", "model.safetensors", "tokenizer.json"),
)
_MAX_TOKENS = 256


class Entailer:
    """An Entailer tells how likely it is that a text entails a statement."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        build = int8_build(DEBERTA, "entailer", folder, progress)
        self._model = OnnxModel(build, folder / "tokenizer.json", _MAX_TOKENS)

    def log_chances(self, statement: str, texts: Sequence[str]) -> list[float]:
        """Return for each text the logarithm of the chance that it shows the statement."""

        def one(text: str) -> float:
            shown, not_shown = self._model.run((text, statement))
            return -float(np.logaddexp(0, not_shown - shown))

        return on_every_core(one, texts)


def entailer(progress: Progress) -> Entailer:
    """Return the entailment model, downloading and converting it on first use."""
    return DEBERTA.load(partial(Entailer, progress=progress), progress)
