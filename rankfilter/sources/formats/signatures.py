"""Telling a file's format from its content, so that a wrong one can be named."""

import re

from rankfilter.sources.formats import url_list

_BYTES = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file (save it as a plain .xlsx)",
    b"\x1f\x8b": "a compressed file (unpack it)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
    b"PAR1": "Parquet",
}
_TEXT = {
    r"\A\s*(\{\s*[\"}]|\[\s*(\{|\]\s*\Z|\"))": "JSON",
    r"(?i)\A\s*<(!doctype html|html|head|body|table)\b": "a web page",
    r"\A\s*<(\?xml|xml|rss)\b": "XML",
    r"\A([^\n\r,;\t\"]*[\r\n]|[\w-]+: .*[\r\n]){0,12}[ \t]*TY {1,3}- *\w": "RIS",
    r"\A\s*%0 \w": "EndNote's tagged format",
    r"\A\s*PMID- \d": "PubMed's own format",
    r"\A\s*FN .*\s+VR \d": "Web of Science's plain text",
    r"\A(\s*%.*\n){0,20}\s*@\w+\s*\{": "BibTeX",
}


def of_bytes(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        return (
            "XLSX" if b"xl/workbook.xml" in data else "a zip archive or a document that is no Excel workbook"
        )
    return next((name for start, name in _BYTES.items() if data.startswith(start)), "")


def of_text(text: str) -> str:
    """Empty for a table, which has no signature."""
    start = text[:5000].replace("\r\n", "\n")
    found = next((name for pattern, name in _TEXT.items() if re.match(pattern, start)), "")
    return found or ("URLs" if url_list.looks_like_one(start) else "")
