"""Posts a request for a late seat where the game's players will see it."""

from farkle_bot.delivery.once import Lost, Poster
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import TryLater
from farkle_bot.play.games import Games
from farkle_bot.play.table import Table
from farkle_bot.ui.game.seats import asking


async def post_request(reply: Reply, table: Table, games: Games, poster: Poster) -> None:
    """Post it as the answer or, if the game is in another channel, there. One that cannot be posted is taken back."""
    location, card = table.match.location, asking(table.match, reply.player)
    if location.channel_id == reply.channel_id:
        await games.note_seat_card(table, await reply.public(card))
        return
    key = f"seat {reply.interaction.id}"
    try:
        card_id = await poster.post(location.guild_id, location.channel_id, key, [card], urgent=True)
    except (Lost, TryLater):
        card_id = None
    if card_id is None:
        await games.turn_down(reply.actor, table.match.id, reply.user_id, card_id=0)
        raise Refused(Why.REQUEST_NOT_POSTED, link=table.match)
    await games.note_seat_card(table, card_id)
