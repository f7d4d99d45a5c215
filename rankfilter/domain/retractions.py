"""Telling from a record that its paper was retracted."""

import re
from collections.abc import Iterable

# As in "RETRACTED ARTICLE: Title", "[Retracted] Title" and "Title (Retracted article. See vol. 5)".
# A notice of retraction, or a paper about retractions, has neither form.
_IN_TITLE = re.compile(
    r"^retracted( article| paper| chapter)?\s?:|[\[(]retracted( article| paper)?[.\])]", re.I
)
_IN_TYPE = re.compile(r"\bretracted (publication|article)\b", re.IGNORECASE)


def is_retracted(title: str, types: Iterable[str], flag: str) -> bool:
    """Return True if the title says so, or a type of publication, or a column such as `is_retracted`."""
    is_flagged = flag.lower() in ("true", "yes", "1", "1.0", "retracted")
    return is_flagged or bool(_IN_TITLE.search(title)) or any(map(_IN_TYPE.search, types))
