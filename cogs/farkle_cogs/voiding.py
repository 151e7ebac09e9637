"""For moderators: `/farkle void`, which strikes a result or takes a person off the boards."""

from discord import Interaction, app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.parsing import tidy
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import daily, people
from farkle_bot.ui.league import voiding
from farkle_cogs.base import FarkleCog, GameNumber, action, command, require_permission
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
        require_permission(reply, "manage_messages")
        if game:
            raise Refused(Why.GAME_OR_MEMBER)
        if not (found := await self.services.db.read(people.search, reply.guild_id, member)):
            raise Refused(Why.NO_SUCH_PLAYER)
        exact = [each for each in found if tidy(member).lstrip("@") in (tidy(each.name), tidy(each.username))]
        if len(found := exact or found) > 1:
            raise Refused(Why.WHICH_PLAYER, n=len(found))
        runs = await self.services.db.read(daily.latest_runs, reply.guild_id, found[0].user_id, voiding.RUNS_OFFERED)
        await reply.private(voiding.member_card(found[0], runs))

    @void.autocomplete("member")
    async def suggest_member(self, interaction: Interaction, typed: str) -> Suggestions:
        if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
            return []
        found = (await self.services.db.read(people.search, interaction.guild_id or 0, typed))[:_MOST_SUGGESTIONS]
        return [app_commands.Choice(name=voiding.suggestion(each), value=str(each.user_id)) for each in found]

    @action("void")
    async def void_game(self, reply: Reply, game_id: int) -> None:
        require_permission(reply, "manage_messages")
        table = await self.services.tables.get(
            (await self.games.stored_match(reply.actor, game_id, with_result=True)).id, reply.guild_id
        )
        match = await self.services.judging.void(table, reply.player)
        async with self.channel_language(reply):
            await reply.public(voiding.voided(reply.player, match))

    @action("unvoid")
    async def undo(self, reply: Reply, game_id: int, _voided_by: int = 0) -> None:
        """Buttons that earlier releases posted also name who voided the game."""
        require_permission(reply, "manage_messages")
        table = await self.services.tables.get(game_id, reply.guild_id)
        match = await self.services.judging.unvoid(table, reply.player)
        async with self.channel_language(reply):
            await reply.update(voiding.restored(reply.player, match))

    @action("off-boards")
    async def set_off_boards(self, reply: Reply, user_id: int, off: int, taken_off_by: int = 0) -> None:
        require_permission(reply, "manage_messages")
        is_own_case = user_id == reply.user_id
        if not off and is_own_case and taken_off_by != reply.user_id:
            raise Refused(Why.OWN_CASE)
        person = await self.services.judging.set_off_boards(reply.guild_id, reply.player, user_id, bool(off))
        async with self.channel_language(reply):
            await (reply.public if reply.is_on_private_message else reply.update)(
                voiding.off_boards(reply.player, person)
            )
