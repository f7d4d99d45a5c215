"""The parts of a long text that are closest to a question."""

import re
from collections.abc import Callable, Sequence

GAP = "\n[…]\n"
_PASSAGE_CHARS = 600
# Ends at a paragraph if it can, else at a sentence, else at a word.
_PASSAGE = re.compile(
    rf"\S.{{0,{_PASSAGE_CHARS}}}\Z|\S.{{200,{_PASSAGE_CHARS}}}(?:(?=\n)|[.!?](?=\s)|[。！？])"
    rf"|\S.{{200,{_PASSAGE_CHARS}}}(?=\s)|\S.{{0,{_PASSAGE_CHARS}}}",
    re.DOTALL,
)

Similarities = Callable[[Sequence[str]], Sequence[float]]
Span = tuple[int, int]


def best_first(text: str, similarities: Similarities) -> list[Span]:
    """Split the text into passages, and return their spans with the most similar first."""
    spans = [found.span() for found in _PASSAGE.finditer(text)]
    scores = similarities([text[start:end] for start, end in spans])
    return [span for _, span in sorted(zip(scores, spans, strict=True), key=lambda pair: -pair[0])]


def excerpt(text: str, ranked: Sequence[Span], max_chars: int) -> str:
    """Return the best passages that fit in `max_chars`, in the page's order."""
    chosen = []
    size = 0
    for start, end in ranked:
        if size + end - start + len(GAP) <= max_chars:
            chosen.append((start, end))
            size += end - start + len(GAP)
    parts = []
    reached = 0
    for start, end in sorted(chosen):
        between = text[reached:start]
        parts += [GAP if between.strip() else between, text[start:end]]
        reached = end
    return "".join(parts)
