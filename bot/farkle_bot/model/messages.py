"""The messages that a game or a tournament has in its channel."""

from collections.abc import Callable
from typing import Self

from farkle_bot.model.value import Value


class Messages(Value, frozen=True, omit_defaults=True):
    """Messages that are still to be tidied are stored too, so that a crash leaves none standing."""

    board_id: int | None = None
    """The live message: a game's board or result, or a tournament's bracket."""
    notice_id: int | None = None
    """The nudge that is up."""
    noticed_turn: int = 0
    """The turn of the last nudge, which is negative if that was an offer of Away."""
    vote_id: int | None = None
    seat_cards: tuple[int, ...] = ()
    """Requests for a seat that nobody has answered."""
    old_boards: tuple[int, ...] = ()
    """Each is to shrink to a line. It is not deleted, because Discord may draw the next board as a reply to it."""
    spent: tuple[int, ...] = ()
    """Cards that are to be deleted."""

    def with_board(self, message_id: int) -> Self:
        """Make the newer of this message and the known board the board, and the other an old one."""
        if self.board_id is None or self.board_id == message_id:
            return self.but(board_id=message_id)
        older, newer = sorted((message_id, self.board_id))
        return self.but(board_id=newer, old_boards=_adding(self.old_boards, older))

    def without_board(self) -> Self:
        """Make the board an old one, and take down the nudge that points to it."""
        bare = self.but(board_id=None, notice_id=None, spent=_adding(self.spent, self.notice_id))
        return bare.with_old_board(self.board_id)

    def with_old_board(self, message_id: int | None) -> Self:
        return self.but(old_boards=_adding(self.old_boards, message_id))

    def with_vote_card(self, message_id: int | None) -> Self:
        if message_id == self.vote_id:
            return self
        return self.but(vote_id=message_id, spent=_adding(self.spent, self.vote_id))

    def without_seat_cards(self) -> Self:
        return self.but(seat_cards=(), spent=self.spent + self.seat_cards)

    @property
    def untidy(self) -> tuple[int, ...]:
        return self.old_boards + self.spent

    def tidied(self, message_id: int) -> Self:
        return self.but(
            old_boards=tuple(other for other in self.old_boards if other != message_id),
            spent=tuple(other for other in self.spent if other != message_id),
        )


MessagesChange = Callable[[Messages], Messages]


def _adding(ids: tuple[int, ...], message_id: int | None) -> tuple[int, ...]:
    return ids if message_id is None or message_id in ids else (*ids, message_id)
