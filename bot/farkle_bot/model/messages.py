"""The messages that a game or a tournament has in its channel."""

from typing import Self

from farkle_bot.model.value import Value


class Messages(Value, frozen=True, omit_defaults=True):
    board_id: int | None = None
    """The live message: a game's board, or a tournament's bracket."""
    notice_id: int | None = None
    noticed_turn: int = 0
    vote_id: int | None = None
    seat_cards: tuple[int, ...] = ()
    """Requests for a seat that nobody has answered."""
    spent: tuple[int, ...] = ()
    """Still to be taken down. They are stored so that a crash leaves none standing."""

    def with_board(self, message_id: int) -> Self:
        """The newer of this message and the known board is the board, and the other is spent."""
        older, newer = sorted((message_id, self.board_id or message_id))
        return self.but(board_id=newer).spend(older if older != newer else None)

    def with_vote_card(self, message_id: int | None) -> Self:
        return self if message_id == self.vote_id else self.but(vote_id=message_id).spend(self.vote_id)

    def without_seat_cards(self) -> Self:
        return self.but(seat_cards=(), spent=self.spent + self.seat_cards)

    def spend(self, message_id: int | None) -> Self:
        return self if message_id in (None, *self.spent) else self.but(spent=(*self.spent, message_id))

    def taken_down(self, message_id: int) -> Self:
        return self.but(spent=tuple(other for other in self.spent if other != message_id))
