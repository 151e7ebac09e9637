"""Tells the next player that they are up. An edit notifies nobody, so this takes a message of its own."""

import logging

import discord

from farkle_bot.play.table import Table
from farkle_bot.store.match import Kind, Match
from farkle_bot.ui.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.ui.text import board_link

log = logging.getLogger(__name__)


def is_behind(match: Match) -> bool:
    """Whether there is a notice to post, or one to take down."""
    turn = _turn_to_notice(match)
    return turn != match.noticed_turn if turn else match.notice_id is not None


async def catch_up(channel: discord.PartialMessageable, table: Table) -> None:
    """Take down the last notice and post the one that is owed. Raises only what is worth another try."""
    if (old := table.match.notice_id) is not None:
        try:
            await channel.get_partial_message(old).delete()
        except DISCORD_ERRORS as error:
            _raise_if_passing(error)
    match, notice_id = table.match, None
    if (turn := _turn_to_notice(match)) and match.player_up and (user_id := match.player_up.user_id):
        try:
            notice = await channel.send(
                f"🎲 <@{user_id}>, it is your turn. [Go to the board](<{board_link(match)}>)",
                allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)]),
                silent=len(match.people) == 1,  # Someone who plays computers alone is watching already.
                nonce=f"{match.id}.{turn}",  # Discord drops the copy if a retry or a restart sends it twice.
            )
            notice_id = notice.id
        except DISCORD_ERRORS as error:
            _raise_if_passing(error)
    await table.note(lambda match: match.but(notice_id=notice_id, noticed_turn=turn))


def _turn_to_notice(match: Match) -> int:
    """The number of the turn that a person should be told of; 0 if none."""
    player, game = match.player_up, match.game
    if not (game and player and player.user_id) or len(game.seats) == 1:
        return 0
    just_started_it = game.turn_number == 1 and match.kind is Kind.GAME and len(match.people) == 1
    return 0 if just_started_it else game.turn_number


def _raise_if_passing(error: Exception) -> None:
    if classify(error) is Failure.PASSING:
        raise error
    log.debug("A turn notice was refused: %s", describe(error))
