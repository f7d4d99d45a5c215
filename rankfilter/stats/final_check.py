"""A lower bound on recall, from one look at a random sample of the unread."""

from bisect import bisect_left

from scipy.stats import hypergeom

TARGET, CONFIDENCE = 95, 95  # per cent


def risk(attempt: int) -> float:
    """Return the chance of error that this attempt may take.

    All attempts together take 5%: the first 3%, the second 1%, and then half as much each time.
    """
    return 0.03 if attempt == 1 else 0.01 / 2.0 ** (attempt - 2)


def most_keeps(unread: int, size: int, seen: int, attempt: int) -> int:
    """Return an upper bound on the keeps among all the unread, if a sample of this size held `seen` keeps."""
    possible = range(seen, unread - size + seen + 1)
    unlikely = bisect_left(
        possible, True, key=lambda keeps: hypergeom.cdf(seen, unread, keeps, size) <= risk(attempt)
    )
    return possible[unlikely - 1]


def percent(found: int, seen: int, most: int) -> int:
    """Return the lower bound on recall as a percentage, rounded down.

    `found` keeps were known before the sample, which held `seen` more. The unread, with the sample, hold at
    most `most`.
    """
    return 100 * (found + seen) // max(found + most, 1)


def is_ripe(found: int, remaining: int) -> bool:
    """Return True if so few keeps seem to remain that a check is likely to pass."""
    return remaining <= 0.03 * found


def sample_size(found: int, unread: int, attempt: int) -> int:
    """Return the smallest sample that shows the target even if it holds one keep for every hundred found."""

    def shows_it(size: int) -> bool:
        seen = min(round(found / 100), size)
        return percent(found, seen, most_keeps(unread, size, seen, attempt)) >= TARGET

    return min(bisect_left(range(1, unread + 1), True, key=shows_it) + 1, unread)
