"""Why a table turns a click or a command down."""

from farkle_bot.engine.errors import Refusal


class NoGame(Refusal):
    """There is no game in this channel."""


class NoSuchGame(Refusal):
    """The game never was, has been purged, or is another server's; users are not told which."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"This server has no game {game_id}. A game's number is at the foot of its board.")


class GameOver(Refusal):
    """The game has ended."""


class StaleClick(Refusal):
    """The button belongs to a roll, a turn or a board that has passed."""


class TooFast(Refusal):
    """The dice have not been on show long enough to have been seen."""


class NotYourTurn(Refusal):
    """Someone else is up."""


class NotSeated(Refusal):
    """The user does not play in this game."""


class NoSeat(Refusal):
    """The lobby cannot seat this player."""


class NotAllowed(Refusal):
    """The user lacks the role or the permission for this."""
