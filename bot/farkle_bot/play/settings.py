"""Changes a server's settings, at once or through a panel's draft. Every change needs Manage Server."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import choose_rules, is_code, parse_rules
from farkle_bot.engine.playable import check_playable
from farkle_bot.model import lobby, schedule
from farkle_bot.model.actor import Actor
from farkle_bot.model.draft import Draft, Page, Saving
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused
from farkle_bot.model.settings import ServerSettings, Values, adopt_preset, own_house_rules
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.games import TypedRules
from farkle_bot.play.tables import Tables
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import drafts, games, servers, switched_off, tournaments
from farkle_bot.store.database import Database


class SavedOptions(NamedTuple):
    panel: int
    draft: Draft
    before: ServerSettings
    kept: Values
    """The server's own house rules that stayed, though the new preset does not have them."""


@dataclass
class Settings:
    db: Database
    clock: Timekeeper
    tables: Tables
    tournaments: Tournaments

    async def of(self, guild_id: int) -> ServerSettings:
        return await self.db.read(servers.load, guild_id)

    async def save_options(self, actor: Actor, typed: TypedRules, language: str | None) -> SavedOptions:
        """Save the command's options, and open a panel on the result."""
        actor.require_admin()
        before = await self.of(actor.guild_id)
        rules = before.rules
        house_rules = {}
        if typed.name is not None:
            rules = parse_rules(typed.name)
            if not is_code(typed.name):  # A code is a whole rule set, but a preset speaks of only some rules.
                rules = adopt_preset(before.rules, rules)
                house_rules = own_house_rules(before.rules)
        rules = await asyncio.to_thread(choose_rules, rules, None, typed.target, typed.opening)
        after = before.but(rules=rules, language=language or before.language)
        panel, draft = await self.db.write(drafts.create_after_saving, actor.guild_id, self.clock.now(), after)
        await self._tell_lobbies(actor.guild_id, before, after)
        kept = {name: value for name, value in house_rules.items() if getattr(rules, name) == value}
        return SavedOptions(panel, draft, before, kept)

    async def open_panel(
        self, actor: Actor, page: Page, lost: Sequence[tuple[Feature, int, Refused]]
    ) -> tuple[int, Draft, dict[Feature, Refused]]:
        """Switch off the `lost` features. Return a new panel, its draft, and each loss that no admin was told of."""
        actor.require_admin()

        def open_panel(db: Connection) -> tuple[int, Draft, dict[Feature, Refused]]:
            for feature, lost_id, cause in lost:
                switched_off.setting(db, actor.guild_id, feature, lost_id, cause)
            panel, draft = drafts.create(db, actor.guild_id, self.clock.now(), page)
            return panel, draft, switched_off.untold(db, actor.guild_id)

        return await self.db.write(open_panel)

    async def mark_told(self, actor: Actor, features: list[Feature]) -> None:
        await self.db.write(switched_off.mark_told, actor.guild_id, features)

    async def draft(self, actor: Actor, panel: int) -> Draft:
        actor.require_admin()
        return await self.db.read(drafts.load, actor.guild_id, panel)

    async def edit(self, actor: Actor, panel: int, change: Callable[[Draft], Draft]) -> Draft:
        actor.require_admin()
        return await self.db.write(drafts.edit, actor.guild_id, panel, self.clock.now(), change)

    async def save(self, actor: Actor, panel: int, seen: Draft) -> Saving | None:
        """Save the panel's draft if it is still as `seen`. Return None if its rules could not be played."""
        actor.require_admin()
        try:
            await asyncio.to_thread(check_playable, seen.wanted.rules)
        except BadInput:
            return None
        saving = await self.db.write(drafts.save, actor.guild_id, panel, self.clock.now(), seen.stamp)
        if saving.done:
            await self._tell_lobbies(actor.guild_id, saving.before.base, saving.after.base)
        return saving

    async def save_at_once(self, actor: Actor, panel: int, new: Values, page: Page) -> Draft:
        """Save these values and turn to `page`. The panel's other changes stay unsaved."""
        actor.require_admin()
        return await self.db.write(drafts.save_values, actor.guild_id, panel, self.clock.now(), new, page)

    async def _tell_lobbies(self, guild_id: int, before: ServerSettings, after: ServerSettings) -> None:
        """Have lobbies and sign-up sheets say that they keep the settings that they opened with."""
        if (before.rules, before.timer, before.hints) == (after.rules, after.timer, after.hints):
            return
        for game_id in await self.db.read(games.lobbies_in_server, guild_id):
            table = await self.tables.get(game_id)
            await table.apply(partial(lobby.compare_settings, after))
        for tournament_id in await self.db.read(tournaments.unfinished_in, guild_id):
            await self.tournaments.change(tournament_id, partial(schedule.compare_settings, after))
