"""The messages that a game or a tournament has in its channel."""

from typing import Self

from farkle_bot.model.value import Value


class Messages(Value, frozen=True, omit_defaults=True):
    """Messages that are still to be tidied are stored too, so that a crash leaves none standing."""

    board_id: int | None = None
    """The live message: a game's board or result, or a tournament's bracket."""
    notice_id: int | None = None
    noticed_turn: int = 0
    vote_id: int | None = None
    seat_cards: tuple[int, ...] = ()
    """Requests for a seat that nobody has answered."""
    old_boards: tuple[int, ...] = ()
    """Each is to shrink to a line. It is not deleted, because Discord may draw the next board as a reply to it."""
    spent: tuple[int, ...] = ()
    """Cards that are to be deleted."""

    def with_board(self, message_id: int) -> Self:
        """The newer of this message and the known board is the board, and the other is an old one."""
        older, newer = sorted((message_id, self.board_id or message_id))
        old_boards = self.old_boards if older in (newer, *self.old_boards) else (*self.old_boards, older)
        return self.but(board_id=newer, old_boards=old_boards)

    def with_vote_card(self, message_id: int | None) -> Self:
        return self if message_id == self.vote_id else self.but(vote_id=message_id).spend(self.vote_id)

    def without_seat_cards(self) -> Self:
        return self.but(seat_cards=(), spent=self.spent + self.seat_cards)

    def spend(self, message_id: int | None) -> Self:
        return self if message_id in (None, *self.spent) else self.but(spent=(*self.spent, message_id))

    @property
    def untidy(self) -> tuple[int, ...]:
        return self.old_boards + self.spent

    def tidied(self, message_id: int) -> Self:
        return self.but(
            old_boards=tuple(other for other in self.old_boards if other != message_id),
            spent=tuple(other for other in self.spent if other != message_id),
        )
