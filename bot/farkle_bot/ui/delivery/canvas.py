"""What is known of one table's message."""

from dataclasses import dataclass
from typing import NamedTuple

import discord

from farkle_bot.play.table import Table
from farkle_bot.store.match import Kind, Match

_TOKEN_LIFE = 14 * 60  # Discord gives 15 minutes.


class Token(NamedTuple):
    """An interaction, which can edit one message outside the channel's rate limit."""

    interaction: discord.Interaction
    edits: int | None
    expires: float


@dataclass
class Canvas:
    sent: int = -1
    """`Table.changes` as of the last drawing sent, or -1 if the message may be behind."""
    shown_position: str = ""
    visible_since: float = 0.0
    """When the board last came back after a failed write; infinity until it does."""
    token: Token | None = None
    needs_new_message: bool = False
    unsaved_board: int | None = None
    posting: int = 0
    painting: bool = False
    no_emojis: bool = False
    nameless: bool = False

    def keep_token(self, interaction: discord.Interaction, message_id: int | None, now: float) -> None:
        interaction.message = None  # Much of its weight, and of no further use.
        self.token = Token(interaction, message_id, now + _TOKEN_LIFE)

    def live_token(self, match: Match, now: float) -> Token | None:
        token = self.token
        return token if token and now < token.expires and is_board(match, token.edits) else None

    def is_behind(self, table: Table, now: float) -> bool:
        """Whether there is something to draw, and a way to draw it."""
        match = table.match
        if self.posting or not match.can_be_shown:
            return False
        if match.kind is Kind.DAILY:
            return self.sent != table.changes and self.live_token(match, now) is not None
        return self.sent != table.changes or bool(self.unsaved_board)


def is_board(match: Match, message_id: int | None) -> bool:
    """A private run's board is whichever message its player last clicked."""
    return match.kind is Kind.DAILY or message_id == match.board_id
