class RankfilterError(Exception):
    """An expected failure. Its text is one sentence with the cause and the cure, fit to show as it is."""


class NotFound(RankfilterError):
    """Not public, as those below: they let a door choose how to answer."""


class ServiceFailed(RankfilterError):
    """The call was right, and a provider or the judge let it down."""


class Unavailable(RankfilterError):
    """The workspace or a model cannot be used just now."""


class Overtaken(RankfilterError):
    """What an action was shown for has changed, so it was not taken."""
