class RankfilterError(Exception):
    """An expected failure. Its text is one sentence with the cause and the cure, fit to show as it is."""
