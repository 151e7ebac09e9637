"""Tells the next player that they are up. An edit notifies nobody, so this takes a message of its own."""

import logging

import discord

from farkle_bot.play.background import Background
from farkle_bot.play.table import Table
from farkle_bot.play.world import Clock
from farkle_bot.store.match import Kind, Match
from farkle_bot.ui.delivery.retries import catch_up
from farkle_bot.ui.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.ui.text import board_link

log = logging.getLogger(__name__)


class Notices:
    """Keeps one live notice a table. It has tasks of its own, so that no board waits for a rate-limited notice."""

    def __init__(self, client: discord.Client, clock: Clock, background: Background) -> None:
        self._client = client
        self._clock = clock
        self._background = background
        self._busy: set[Table] = set()

    def show(self, table: Table) -> None:
        if table not in self._busy and _is_behind(table.match):
            self._busy.add(table)
            self._background.start(self._work(table))

    async def _work(self, table: Table) -> None:
        try:
            await catch_up(self._clock, lambda: _is_behind(table.match), lambda: self._step(table))
        finally:
            self._busy.discard(table)

    async def _step(self, table: Table) -> bool:
        """Take down the last notice and post the one that is owed. One that Discord refuses is done without."""
        channel = self._client.get_partial_messageable(table.match.channel_id)
        if (old := table.match.notice_id) is not None:
            try:
                await channel.get_partial_message(old).delete()
            except DISCORD_ERRORS as error:
                if _is_passing(error):
                    return False
        match, notice_id = table.match, None
        if (turn := _turn_to_notice(match)) and match.player_up and (user_id := match.player_up.user_id):
            try:
                notice_id = await _post(channel, match, user_id, turn)
            except DISCORD_ERRORS as error:
                if _is_passing(error):
                    return False
        await table.note(lambda match: match.but(notice_id=notice_id, noticed_turn=turn))
        return True


async def _post(channel: discord.PartialMessageable, match: Match, user_id: int, turn: int) -> int:
    notice = await channel.send(
        f"🎲 <@{user_id}>, it is your turn. [Go to the board](<{board_link(match)}>)",
        allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)]),
        silent=len(match.people) == 1,  # Someone who plays computers alone is watching already.
        nonce=f"{match.id}.{turn}",  # Discord drops the copy if a retry or a restart sends it twice.
    )
    return notice.id


def _is_behind(match: Match) -> bool:
    """Whether there is a notice to post, or one to take down."""
    if match.board_id is None or not match.can_be_shown:
        return False
    turn = _turn_to_notice(match)
    return turn != match.noticed_turn if turn else match.notice_id is not None


def _turn_to_notice(match: Match) -> int:
    """The number of the turn that a person should be told of; 0 if none."""
    player, game = match.player_up, match.game
    if not (game and player and player.user_id) or len(game.seats) == 1:
        return 0
    just_started_it = game.turn_number == 1 and match.kind is Kind.GAME and len(match.people) == 1
    return 0 if just_started_it else game.turn_number


def _is_passing(error: Exception) -> bool:
    log.debug("Discord did not take a turn notice: %s", describe(error))
    return classify(error) is Failure.PASSING
