"""The errors that rankfilter expects.

Only RankfilterError is public. Its subclasses here let a door choose how to answer.
"""


class RankfilterError(Exception):
    """An expected failure occurred. The message is one sentence with the cause and the cure, fit to show."""


class NotFound(RankfilterError):
    """What was asked for does not exist."""


class ServiceFailed(RankfilterError):
    """The call was valid, but a provider or the judge failed."""


class Unavailable(RankfilterError):
    """The workspace or a model cannot be used just now."""


class Overtaken(RankfilterError):
    """An action was not taken, because what it was shown for has changed since."""
