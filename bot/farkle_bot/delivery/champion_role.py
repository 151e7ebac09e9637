"""Makes the champion's role, and keeps it with whoever reigns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from farkle_bot.delivery import access
from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify
from farkle_bot.delivery.once import Lost
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Why
from farkle_bot.play.background import TryLater
from farkle_bot.store import champions, servers, switched_off
from farkle_bot.store.champions import Holder
from farkle_bot.store.database import Database

CHECK_EVERY = 3_600
"""Without the members intent, the bot does not hear that a champion has left and come back."""
_AUDIT_LOG = "Farkle champion"
_CAUSES = {30005: Why.TOO_MANY_ROLES, 60003: Why.NEEDS_TWO_FACTOR}


@dataclass
class ChampionRole:
    client: discord.Client
    db: Database
    budget: RateBudget

    async def make(self, admin: discord.Member, name: str) -> int:
        """Return the id of a role with no permissions. One that the bot made before is used again if that is safe."""
        guild = admin.guild
        access.require_manage_roles(guild)
        earlier = guild.get_role(await self.db.read(champions.made_role, guild.id))
        if earlier and access.may_use_again(admin, earlier):
            return earlier.id
        try:
            role = await guild.create_role(name=name, permissions=discord.Permissions.none(), reason=_AUDIT_LOG)
        except discord.HTTPException as error:
            _raise_if_refused(error)
            raise
        await self.db.write(champions.note_made_role, guild.id, role.id)
        return role.id

    async def check(self, guild: discord.Guild) -> bool:
        """Put the role where it belongs, and return True if there is anything to check later. May raise TryLater."""
        role_id = (await self.db.read(servers.load, guild.id)).champion_role
        champion_id = await self.db.read(champions.reigning, guild.id)
        rightful = Holder(guild.id, champion_id, role_id) if champion_id and role_id else None
        try:
            await self._take_from_all_but(rightful, guild.id, role_id)
            if role_id:
                access.require_role_to_give(guild, role_id)
            if rightful:
                await self._give(guild, rightful)
        except Lost as lost:
            await self.db.write(switched_off.setting, guild.id, Feature.CHAMPION_ROLE, role_id, lost)
        return bool(rightful or await self.db.read(champions.given, guild.id))

    async def give_up(self, guild_id: int) -> None:
        """Forget the erased people who still hold a role in a server that has removed the bot."""
        await self.db.write(champions.forget_erased, guild_id)

    async def _take_from_all_but(self, rightful: Holder | None, guild_id: int, role_id: int) -> None:
        for holder in await self.db.read(champions.given, guild_id):
            if holder == rightful:
                continue
            await self.budget.spend_when_spare()
            try:
                with _asking_discord():
                    await self.client.http.remove_role(*holder, reason=_AUDIT_LOG)
            except Lost:
                if await self.db.write(champions.note_refusal, holder):
                    await self.db.write(champions.forget_given, holder)
                if holder.role_id == role_id:  # A role that is no longer used must not hold up the new one.
                    raise
            else:
                await self.db.write(champions.forget_given, holder)

    async def _give(self, guild: discord.Guild, champion: Holder) -> None:
        """A champion who already has the role from someone else is not noted, and so keeps it after their reign."""
        member = None
        await self.budget.spend_when_spare()
        with _asking_discord():
            member = await guild.fetch_member(champion.user_id)
        if member is None:  # Leaving the server took their roles.
            await self.db.write(champions.forget_given, champion)
        elif member.get_role(champion.role_id) is None and await self.db.write(champions.note_given, champion):
            await self.budget.spend_when_spare()
            try:
                with _asking_discord():
                    await self.client.http.add_role(*champion, reason=_AUDIT_LOG)
            except Lost:
                await self.db.write(champions.forget_given, champion)
                raise


@contextmanager
def _asking_discord() -> Iterator[None]:
    """Turn a refusal into Lost and an outage into TryLater. A member or a role that is gone is no error."""
    try:
        yield
    except DISCORD_ERRORS as error:
        _raise_if_refused(error)
        if classify(error) is Failure.PASSING:
            raise TryLater from None


def _raise_if_refused(error: Exception) -> None:
    if isinstance(error, discord.HTTPException) and error.code in _CAUSES:
        raise Lost(_CAUSES[error.code]) from None
    if classify(error) is Failure.NO_ACCESS:
        raise Lost(Why.NO_MANAGE_ROLES) from None
