"""The embedding that people write by hand."""

from sentence_transformers import SentenceTransformer


def load() -> SentenceTransformer:
    return SentenceTransformer("all-MiniLM-L6-v2")


def cosines(model: SentenceTransformer, question: str, texts: list[str]) -> list[float]:
    vectors = model.encode([question, *texts])
    return (vectors[1:] @ vectors[0]).tolist()
