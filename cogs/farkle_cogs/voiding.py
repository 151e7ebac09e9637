"""For moderators: `/farkle void`, which strikes a result or takes a person off the boards."""

from discord import Interaction, app_commands, ui

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.league import voiding
from farkle_bot.ui.refusals import explain
from farkle_cogs.base import FarkleCog, GameNumber, action, command
from farkle_cogs.options import Suggestions, Typed

_MOST_SUGGESTIONS = 25


class Voiding(FarkleCog):
    @command(description="Moderators: strike a result or a daily run, or take someone off the boards")
    @app_commands.describe(
        game="The game's number, as on its board. This channel's last finished game if left out",
        member="Someone who has played here, even if they have left: for their daily runs and their place",
    )
    async def void(self, reply: Reply, game: GameNumber | None = None, member: Typed | None = None) -> None:
        if member is None:
            await self.void_game(reply, game or 0)
            return
        if game:
            raise Refused(Why.GAME_OR_MEMBER)
        person, runs = await self.services.leagues.member_to_judge(reply.actor, member)
        await reply.private(voiding.member_card(person, runs))

    @void.autocomplete("member")
    async def suggest_member(self, interaction: Interaction, typed: str) -> Suggestions:
        if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
            return []
        found = (await self.services.leagues.search(interaction.guild_id or 0, typed))[:_MOST_SUGGESTIONS]
        return [app_commands.Choice(name=voiding.suggestion(each), value=str(each.user_id)) for each in found]

    @action(GameCommand.VOID)
    async def void_game(self, reply: Reply, game_id: int) -> None:
        try:
            match = await self.services.judging.void(reply.actor, game_id)
        except Refused as refusal:
            if refusal.why is not Why.ALREADY_VOID:
                raise
            await reply.private(voiding.with_undo(explain(refusal), refusal.facts["game"]))
            return
        async with self.channel_language(reply):
            await reply.public(voiding.voided(reply.player, match))

    @action("unvoid")
    async def undo(self, reply: Reply, game_id: int) -> None:
        match = await self.services.judging.unvoid(reply.actor, game_id)
        async with self.channel_language(reply):
            await _announce(reply, voiding.restored(reply.player, match))

    @action("off-boards")
    async def set_off_boards(self, reply: Reply, user_id: int, off: int, taken_off_by: int = 0) -> None:
        person = await self.services.judging.set_off_boards(reply.actor, user_id, bool(off), taken_off_by)
        async with self.channel_language(reply):
            await _announce(reply, voiding.off_boards(reply.player, person))


async def _announce(reply: Reply, ruling: ui.LayoutView) -> None:
    """Every ruling is public, even one that was made from a private card."""
    if reply.is_on_private_message:
        await reply.public(ruling)
    else:
        await reply.update(ruling)
