"""Reading the files that people hand us, as text."""

from pathlib import Path

import chardet

from rankfilter.errors import RankfilterError

MAX_BYTES = 200_000_000

# What Windows and its spreadsheets write. Among all encodings, short files are mostly misread.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1251", "gb18030", "cp932", "cp949"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # The size spares the reading; the bounded read covers pipes, which have no size.
            if path.stat().st_size <= MAX_BYTES and len(data := file.read(MAX_BYTES + 1)) <= MAX_BYTES:
                return data
    except OSError as error:
        raise RankfilterError(f"Cannot read {path} ({error.strerror}); check the path.") from error
    raise RankfilterError(f"{path.name} is larger than the limit of 200 MB; split it into smaller files.")


def decode(data: bytes, name: str) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise RankfilterError(
            f"{name} is not a text file that can be read; save it again as UTF-8 text."
        ) from None
