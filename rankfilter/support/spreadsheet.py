"""Keeping text from becoming a formula in a spreadsheet, in a way that reads back unchanged."""

import re

RISKY_STARTS = frozenset("'=+-@\t\r")  # `guard` leaves any other cell as it is
LINK_FORMULA = re.compile(r'=HYPERLINK\("([^"]+)".*', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(cell: str) -> str:
    """Return the cell with an apostrophe in front if a spreadsheet could read it as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """Return a cell as it was before `guard`, or before a database's own guard."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    # Some databases export ="0071" to keep a spreadsheet from reading a number.
    return cell[2:-1] if re.fullmatch(r'="[^"]*"', cell) else cell
