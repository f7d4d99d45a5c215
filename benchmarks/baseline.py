"""The recipe that people write by hand, up to its LLM request: python baseline.py QUESTION FILE."""

import json
import sys

from sentence_transformers import SentenceTransformer


def load() -> SentenceTransformer:
    return SentenceTransformer("all-MiniLM-L6-v2")


def cosines(model: SentenceTransformer, question: str, texts: list[str]) -> list[float]:
    vectors = model.encode([question, *texts])
    return (vectors[1:] @ vectors[0]).tolist()


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8") as file:  # noqa: PTH123
        hits = {
            hit.get("url", str(n)).split("?")[0].lower(): hit for n, hit in enumerate(map(json.loads, file))
        }
    texts = [f"{hit.get('title', '')} {hit.get('snippet', '')}" for hit in hits.values()]
    scored = sorted(zip(cosines(load(), sys.argv[1], texts), texts, strict=True), reverse=True)
    print(json.dumps([text for cosine, text in scored if cosine >= 0.25]))
