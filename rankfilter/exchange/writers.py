"""Writing records as CSV, XLSX, JSON Lines, RIS or TREC qrels."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import quote

from pydantic_core import to_json

from rankfilter.exchange.exporting import Record
from rankfilter.exchange.references import ris_record
from rankfilter.support.spreadsheet import RISKY_STARTS, guard

_MAX_CELL_CHARS = 32_767
_CUT = " [cut to fit a cell; CSV and JSON Lines hold it whole]"


def _named(columns: Sequence[str], records: Iterable[Record]) -> Iterator[dict[str, object]]:
    return (dict(zip(columns, record, strict=True)) for record in records)


def _csv(columns: Sequence[str], records: Iterable[Record]) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(
        [guard(cell) if type(cell) is str and cell[:1] in RISKY_STARTS else cell for cell in record]
        for record in records
    )
    return text.getvalue().encode()


def _xlsx(columns: Sequence[str], records: Iterable[Record]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Candidates")
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for row, record in enumerate(records, start=1):
            for column, value in enumerate(record):
                if isinstance(value, str):
                    # A text cell is no formula, but it would become one if the sheet were saved as CSV.
                    if len(text := guard(value)) > _MAX_CELL_CHARS:
                        text = text[: _MAX_CELL_CHARS - len(_CUT)] + _CUT
                    sheet.write_string(row, column, text)
                elif value is not None:
                    sheet.write_number(row, column, value)
    return file.getvalue()


def _jsonl(columns: Sequence[str], records: Iterable[Record]) -> bytes:
    return b"".join(to_json(record) + b"\n" for record in _named(columns, records))


def _ris(columns: Sequence[str], records: Iterable[Record]) -> bytes:
    return "".join(map(ris_record, _named(columns, records))).encode()


def _qrels(columns: Sequence[str], records: Iterable[Record]) -> bytes:
    """Return the keeps and drops as TREC qrels.

    A document goes by the id that its file gave it, unless it has none or that id names several documents.
    """
    judged = [record for record in _named(columns, records) if record["label"] in ("keep", "drop")]
    uses = Counter(
        (topic, id_) for topic, id_, _ in {(r["question_id"], r["id"], r["document"]) for r in judged}
    )
    lines = []
    for record in judged:
        topic, id_ = record["question_id"], record["id"]
        fields = (
            topic,
            record.get("reviewer", 0),
            id_ if id_ and uses[topic, id_] == 1 else record["document"],
            int(record["label"] == "keep"),
        )
        lines.append(
            " ".join("".join(quote(c) if c.isspace() else c for c in str(field)) for field in fields) + "\n"
        )
    return "".join(lines).encode()


WRITERS: dict[str, Callable[[Sequence[str], Iterable[Record]], bytes]] = {
    "csv": _csv,
    "xlsx": _xlsx,
    "jsonl": _jsonl,
    "ris": _ris,
    "qrels": _qrels,
}


def as_file(format_: str, columns: Sequence[str], records: Iterable[Record]) -> bytes:
    """Return the records as a file in the named format."""
    data = WRITERS[format_](columns, records)
    if format_ == "csv":  # Excel needs the byte-order mark to read the file as UTF-8
        return "\ufeff".encode() + data
    return data
