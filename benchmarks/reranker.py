"""The reranking that people write by hand: python reranker.py QUESTION FILE."""

import json
import sys
from pathlib import Path

from sentence_transformers import CrossEncoder


def load() -> CrossEncoder:
    return CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2")


def logits(model: CrossEncoder, question: str, hits: list[dict[str, str]]) -> list[float]:
    return model.predict(
        [(question, f"{hit.get('title', '')} {hit.get('snippet', '')}") for hit in hits]
    ).tolist()


if __name__ == "__main__":
    print(logits(load(), sys.argv[1], list(map(json.loads, Path(sys.argv[2]).read_bytes().splitlines()))))
