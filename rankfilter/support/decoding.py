"""Reading the files that people hand us, as text."""

from pathlib import Path

import chardet

from rankfilter.errors import RankfilterError

MAX_BYTES = 200_000_000


def read_bytes(path: Path) -> bytes:
    """Return a file's bytes. Raise RankfilterError if it cannot be read, or is larger than `MAX_BYTES`."""
    try:
        with path.open("rb") as file:
            # The size spares the reading; the bounded read covers pipes, which have no size.
            if path.stat().st_size <= MAX_BYTES and len(data := file.read(MAX_BYTES + 1)) <= MAX_BYTES:
                return data
    except OSError as error:
        raise RankfilterError(f"Cannot read {path} ({error.strerror}); check the path.") from error
    raise RankfilterError(f"{path.name} is larger than the limit of 200 MB; split it into smaller files.")


def decode(data: bytes, name: str) -> str:
    """Return the text of a file."""
    return decode_with_warning(data, name)[0]


def decode_with_warning(data: bytes, name: str) -> tuple[str, str]:
    """Return the text of a file, and a warning if its encoding is not Unicode and so was a guess."""
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise RankfilterError(
            f"{name} is not a text file that can be read; save it again as UTF-8 text."
        ) from None
    if text.isascii() or encoding.lower().startswith("utf"):
        return text, ""
    return text, (
        f"{name} is not Unicode throughout, and was read as {encoding}; "
        "if its letters look wrong, save it again as UTF-8."
    )
