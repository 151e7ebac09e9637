"""Takes down the messages that a game or a tournament has finished with."""

from collections.abc import Awaitable, Callable

from farkle_bot.delivery.failures import attempt
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.sender import Sender
from farkle_bot.model.messages import MessagesChange
from farkle_bot.ui.game.notices import moved


class Cleaner:
    """Shrinks each old board to a line, and deletes each spent card.

    A slow edit can give an old board its buttons back. So the board stays stored as old, which a crash cannot undo,
    until it has been shrunk with no edit in flight.
    """

    def __init__(self, sender: Sender) -> None:
        self.being_edited: list[int] = []
        self._sender = sender
        self._taken_down: set[int] = set()

    def edit_began(self, message_id: int) -> None:
        self.being_edited.append(message_id)

    def edit_ended(self, message_id: int) -> None:
        self.being_edited.remove(message_id)
        self._taken_down.discard(message_id)

    def standing(self) -> list[int]:
        """Return the ids of the messages that are still to be taken down."""
        return [each for each in self._sender.location.messages.untidy if each not in self._taken_down]

    async def take_down_next(self, save: Callable[[MessagesChange], Awaitable[None]]) -> bool:
        """Take down one message. Return False if Discord failed and it is worth trying again."""
        sender, message_id = self._sender, self.standing()[0]
        await load_language(sender.location.language)
        stub = moved(sender.subject()) if message_id in sender.location.messages.old_boards else None
        self._taken_down.add(message_id)
        if not await attempt(sender.take_down(message_id, sender.previous_token, stub)):
            self._taken_down.discard(message_id)
            return False
        if message_id in self._taken_down and message_id not in self.being_edited:
            self._taken_down.remove(message_id)
            sender.previous_token = None
            await save(lambda messages: messages.tidied(message_id))
        return True
