"""The simulation's people who play computers in a busy channel, and what must be true of that channel's places."""

from functools import cache, partial

from farkle_bot.model.location import ChannelPlace
from farkle_bot.store import games, places

WANTED = {"private finished", "went private", "shared", "asked which"}
_LABELS = ("Roll", "Bank", "Keep", "Refresh", "Share", "Rematch", "Continue", "Show", "Review", "Play now")


class Loners:
    """Two of a crowd, each of whom follows the last card that the bot has shown them."""

    def __init__(self, crowd):
        self.crowd, self.server, self.rng = crowd, crowd.server, crowd.rng
        self.channels = [crowd.channels[1], crowd.channels[1], crowd.elsewhere]
        self.last = {}

    async def acts(self):
        return [await self.act(user) for user in self.crowd.people[:2]]

    async def act(self, user):
        channel, card = self.card_of(user)
        is_question = card and "Which game" in str(card.components)
        self.crowd.seen["asked which"] += bool(is_question)
        if card and self.crowd.wants("shared") and (click := await self.crowd.press(user, card, "Share")):
            return click
        if card and self.rng.random() < 0.95 and (click := await self.crowd.press(user, card, *_LABELS)):
            action = click.held[0][1]["data"]["custom_id"].split(":")[1]
            if action in ("rematch", "play", "board", "review"):  # These are answered with a new card.
                self.last[user] = channel, click
            return click
        channel = channel or self.rng.choice(self.channels)
        command = self.rng.choice(["start"] * 4 + ["board", "review", "games"])
        options = {"computers": 1, "rules": "tavern", "target": "1000"} if command == "start" else {}
        click = await self.crowd.slash(user, channel, command, **options)
        self.last[user] = self.rng.choice([channel] * 9 + self.channels), click
        return click

    def card_of(self, user):
        channel, answer = self.last.get(user, (None, None))
        card = answer and not answer.held and answer.acknowledged and answer.response
        stored = self.server.env.backend.messages
        return channel, card if card and card.id in stored.get(card.channel_id, {}) else None


def note_move(seen, old, new):
    """Count what one saved change shows of the places."""
    seen["private finished"] += old.place is ChannelPlace.PRIVATE and new.status == "finished"
    seen["shared"] += old.location.is_private and not new.location.is_private


def check_places(server, seen, once_public):
    """Each game has the place that suits its people, and a private board has gone to its player alone."""
    load = cache(partial(server.query, games.load))
    for game_id, place in server.query("SELECT game_id, place FROM open_games"):
        location = load(game_id).location
        assert load(game_id).place == place
        seen["went private"] += location.was_crowded_out and game_id in once_public
        if location.messages.board_id and not location.is_private:
            once_public.add(game_id)
    for (channel_id,) in server.query("SELECT DISTINCT channel_id FROM open_games"):
        assert len(server.query(places.open_to, channel_id)) <= 2
    for message, found in server.history.messages_matching(r'"fk:roll:(\d+)'):
        match = message.is_ephemeral and load(int(found[1]))
        if match and match.location.is_private and (reader := match.players[match.location.reader].user_id):
            assert int(message.interaction_metadata["user"]["id"]) == reader
