from tests.support import bee_hits

CRITERIA = "- The hive has wax\n\n2. The hive has pollen"
WAX, POLLEN = "The hive has wax", "The hive has pollen"
FIELDS = {"weight": "of the harvest"}
_SAID = (
    "It has wax in store. It has pollen too. Its weight is 12 kg.",
    "It lacks wax this year. It has pollen too.",
    "It lacks wax this year. It lacks pollen too.",
    "It has wax in store.",
)


def hives(count=4):
    """By `FakeLlm`, these meet both criteria, only the second, neither, and only surely the first."""
    return [
        hit | {"snippet": f"{hit['snippet']} {_SAID[number % 4]}"}
        for number, hit in enumerate(bee_hits(count))
    ]


def verdicts(result):
    return {each.id: [check.verdict for check in each.criteria] for each in result.candidates}
