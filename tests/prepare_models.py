"""Download and convert the models that tests use. That is done once on a machine."""

from rankfilter.models.conversion import int8_build
from rankfilter.models.embedders import GRANITE, MINILM
from rankfilter.models.entailment import DEBERTA
from rankfilter.models.rankers import prepare_quantized
from rankfilter.support.progress import silent


def prepare_models():
    MINILM.fetch(silent)
    prepare_quantized(silent)
    int8_build(GRANITE, "embedder", GRANITE.fetch(silent), silent)
    int8_build(DEBERTA, "entailer", DEBERTA.fetch(silent), silent)


if __name__ == "__main__":
    prepare_models()
