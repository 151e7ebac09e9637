"""Refusals: things that a person may not do, each carrying what they are told."""


class Refusal(Exception):
    """Nothing changed; `str(refusal)` says why and what to do instead. Any other exception is a bug."""


class IllegalMove(Refusal):
    """The rules do not allow this move in this position."""


class BadInput(Refusal):
    """Something that a person typed cannot be read, or is out of range."""
