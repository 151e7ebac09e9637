"""`/farkle settings`: its quick options, and the panel's controls and forms."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands, ui

from farkle_bot.delivery import access
from farkle_bot.delivery.once import Lost
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.odds import odds
from farkle_bot.engine.parsing import choose_rules, is_code, parse_rules
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.model import lobby, schedule
from farkle_bot.model.draft import Draft, Page, Saving
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused
from farkle_bot.model.settings import (
    AUTO,
    EVENT_OPTIONS,
    SERVER_OPTIONS,
    ServerSettings,
    Values,
    adopt_preset,
    own_house_rules,
    values,
)
from farkle_bot.store import drafts, games, servers, switched_off, tournaments
from farkle_bot.ui.language import LANGUAGES
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.settings import fields, forms
from farkle_bot.ui.settings.events import champion_role_name, role_made_note, switched_off_note
from farkle_bot.ui.settings.pages import overview
from farkle_bot.ui.settings.panel import dropped_note, kept_note, panel_card, saved_note, saving_note
from farkle_cogs.base import FarkleCog, action, command, has_permission, require_permission
from farkle_cogs.options import Typed, choices, suggest_opening, suggest_rules, suggest_target

_BOT_CHECKS: dict[Feature, Callable[[discord.Guild, int], None]] = {
    Feature.NEWS: access.require_channel,
    Feature.PING_ROLE: access.require_role_to_ping,
    Feature.CHAMPION_ROLE: access.require_role_to_give,
}
_CHOOSER_CHECKS: dict[Feature, Callable[[discord.Member, int], None]] = {
    Feature.PING_ROLE: access.require_could_ping,
    Feature.CHAMPION_ROLE: access.require_could_give,
}


class Settings(FarkleCog):
    @command(description="See this server's rules and settings; with Manage Server, change them")
    @app_commands.describe(
        scoring="Save a preset, such as classic or modern, or a rule code",
        target="Save the score to reach, such as 5,000 or 10,000",
        opening="Save the least that a player's first bank must be: off, or such as 500",
        language="Save the language of boards and announcements",
    )
    @app_commands.choices(language=choices({AUTO: Phrase("auto")} | LANGUAGES))
    @app_commands.autocomplete(scoring=suggest_rules, target=suggest_target, opening=suggest_opening)
    async def settings(
        self,
        reply: Reply,
        scoring: Typed | None = None,
        target: Typed | None = None,
        opening: Typed | None = None,
        language: str | None = None,
    ) -> None:
        db = self.services.db
        if scoring or target or opening or language:
            await self._save_options(reply, scoring, target, opening, language)
        elif has_permission(reply, "manage_guild"):
            await self._open_panel(reply, Page.SCORING)
        else:
            await reply.private(overview(await db.read(servers.load, reply.guild_id)))

    @action("setup")
    async def set_up(self, reply: Reply) -> None:
        require_permission(reply, "manage_guild")
        await self._open_panel(reply, Page.SETUP)

    @action("settings-page")
    async def turn_page(self, reply: Reply, panel: int, page: str) -> None:
        saved = await self.services.db.read(servers.load, reply.guild_id)

        def turn(draft: Draft) -> Draft:
            untouched = not draft.is_changed and not draft.mistakes
            return (draft.restart(saved) if untouched else draft).but(page=Page(page))

        await self._edit(reply, panel, turn)

    @action("settings-form")
    async def open_form(self, reply: Reply, panel: int, key: str) -> None:
        await reply.form(forms.form(panel, await self._load(reply, panel), key, reply.interaction.id))

    @action("settings-fix")
    async def reopen_form(self, reply: Reply, panel: int, key: str) -> None:
        """An action of its own only because two buttons of a message cannot share an id."""
        await self.open_form(reply, panel, key)

    @action("settings-submit")
    async def submit_form(self, reply: Reply, panel: int, key: str, _opening: int = 0) -> None:
        require_permission(reply, "manage_guild")
        typed = {name: text for name, text in reply.fields.items() if name in forms.FORMS[key].fields}
        new, mistakes = await asyncio.to_thread(fields.read_form, typed)
        if fields.CODE in typed and not mistakes:
            await self._start_from(reply, panel, new)
        else:
            await self._edit(reply, panel, lambda draft: draft.enter_form(typed, new, mistakes))

    @action("settings-preset")
    async def choose_preset(self, reply: Reply, panel: int) -> None:
        await self._start_from(reply, panel, fields.read(fields.CODE, reply.values[0]))

    @action("settings-switch")
    async def switch(self, reply: Reply, panel: int, name: str, on: int) -> None:
        await self._edit(reply, panel, lambda draft: draft.enter({name: bool(on)}))

    @action("settings-pick")
    async def pick(self, reply: Reply, panel: int, name: str) -> None:
        await self._edit(reply, panel, lambda draft: draft.enter(fields.read(name, reply.values[0])))

    @action("settings-zone")
    async def choose_zone(self, reply: Reply, panel: int, zone: str) -> None:
        new = await asyncio.to_thread(fields.read, "time_zone", zone)
        await self._edit(reply, panel, lambda draft: draft.enter(new))

    @action("settings-language")
    async def choose_language(self, reply: Reply, panel: int) -> None:
        await self._edit(reply, panel, lambda draft: draft.enter({"language": reply.values[0]}))

    @action("settings-channels")
    async def choose_channels(self, reply: Reply, panel: int, which: str) -> None:
        channels = () if which == "any" else tuple(sorted(map(int, reply.values)))
        await self._edit(reply, panel, lambda draft: draft.enter({"channels": channels}))

    @action("settings-choose")
    async def choose_channel_or_role(self, reply: Reply, panel: int, feature: Feature) -> None:
        await self._switch_on(reply, panel, feature, int(reply.values[0]))

    @action("settings-news")
    async def switch_news_on(self, reply: Reply, panel: int) -> None:
        """In the game channel, or else here."""
        channels = filter(None, map(reply.guild.get_channel, (await self._load(reply, panel)).wanted.channels))
        first = next((each.id for each in channels if isinstance(each, discord.TextChannel)), reply.channel_id)
        await self._switch_on(reply, panel, Feature.NEWS, first)

    @action("settings-make-role")
    async def make_role(self, reply: Reply, panel: int) -> None:
        """The role exists from this moment, so it is saved at once and no Discard can leave it unused."""
        services = self.services
        async with self.message_lock(reply):
            draft, news = await self._load(reply, panel), ""
            if draft.page is Page.CHAMPION:  # The second of two quick taps finds the page turned.
                async with self.channel_language(reply):
                    name = champion_role_name()
                role_id = await services.champion_role.make(_member(reply), name)
                new, now = {Feature.CHAMPION_ROLE.value: role_id}, services.clock.now()
                draft = await services.db.write(drafts.save_values, reply.guild_id, panel, now, new, Page.EVENTS)
                news = role_made_note(role_id)
            card = await self._draw(reply, panel, draft, news)
        await reply.update(card)

    @action("settings-off")
    async def switch_off(self, reply: Reply, panel: int, feature: Feature) -> None:
        await self._edit(reply, panel, lambda draft: draft.enter({feature.value: 0}))

    @action("settings-reset")
    async def reset(self, reply: Reply, panel: int, page: str) -> None:
        usual = ServerSettings()
        if page == Page.SERVER:
            new = {name: getattr(usual, name) for name in SERVER_OPTIONS if name not in EVENT_OPTIONS}
            await self._edit(reply, panel, lambda draft: draft.enter(new))
        else:
            await self._start_from(reply, panel, usual.rules.values())

    @action("settings-discard")
    async def discard(self, reply: Reply, panel: int) -> None:
        saved = await self.services.db.read(servers.load, reply.guild_id)
        await self._edit(reply, panel, lambda draft: draft.restart(saved))

    @action("settings-save")
    async def save(self, reply: Reply, panel: int, stamp: int) -> None:
        draft, news = await self._load(reply, panel), ""
        if draft.stamp != stamp:
            news = saving_note(Saving(draft, draft, done=False))
        elif refusal := _why_not_allowed(reply, draft.base, draft.wanted):  # A draft can outlast a permission.
            news = refusal
        elif not await asyncio.to_thread(_why_unplayable, draft.wanted.rules):
            saving = await self.services.db.write(drafts.save, reply.guild_id, panel, self.services.clock.now(), stamp)
            draft, news = saving.after, saving_note(saving)
            if saving.done:
                await self._tell_lobbies(reply.guild_id, saving.before.base, saving.after.base)
        await reply.update(await self._draw(reply, panel, draft, news))

    async def _open_panel(self, reply: Reply, page: Page) -> None:
        """It tells of whatever the bot has had to switch off, or must now."""
        db, guild_id = self.services.db, reply.guild_id
        saved = await db.read(servers.load, guild_id)
        for feature, check in _BOT_CHECKS.items():
            try:
                if chosen := getattr(saved, feature):
                    with suppress(access.NotLoaded):
                        check(reply.guild, chosen)
            except Lost as lost:
                await db.write(switched_off.setting, guild_id, feature, chosen, lost)
        untold = await db.read(switched_off.untold, guild_id)
        panel, draft = await db.write(drafts.create, guild_id, self.services.clock.now(), page)
        await reply.private(await self._draw(reply, panel, draft, switched_off_note(untold)))
        if untold:
            await db.write(switched_off.mark_told, guild_id, list(untold))

    async def _switch_on(self, reply: Reply, panel: int, feature: Feature, chosen: int) -> None:
        saved, new = (await self._load(reply, panel)).base, {feature.value: chosen}

        def choose(draft: Draft) -> Draft:
            return draft.enter(new).but(page=Page.EVENTS if draft.page is Page.CHAMPION else draft.page)

        if refusal := _why_not_allowed(reply, saved, saved.but(**new)):
            await self._edit(reply, panel, lambda draft: draft, refusal)
        else:
            await self._edit(reply, panel, choose)

    async def _save_options(
        self, reply: Reply, scoring: str | None, target: str | None, opening: str | None, language: str | None
    ) -> None:
        """Save the command's options, and say what that changed and what it kept."""
        require_permission(reply, "manage_guild")
        db, now = self.services.db, self.services.clock.now()
        before = await db.read(servers.load, reply.guild_id)
        rules, own = before.rules, {}
        if scoring is not None:
            rules = parse_rules(scoring)
            if not is_code(scoring):  # A code is a whole rule set; a preset speaks of only some rules.
                rules, own = adopt_preset(before.rules, rules), own_house_rules(before.rules)
        rules = await asyncio.to_thread(choose_rules, rules, None, target, opening)
        after = before.but(rules=rules, language=language or before.language)
        panel, draft = await db.write(drafts.create_after_saving, reply.guild_id, now, after)
        await self._tell_lobbies(reply.guild_id, before, after)
        kept = {name: value for name, value in own.items() if getattr(rules, name) == value}
        news = saved_note(before, after) + kept_note(kept)
        await reply.private(await self._draw(reply, panel, draft, news))

    async def _tell_lobbies(self, guild_id: int, before: ServerSettings, after: ServerSettings) -> None:
        """Lobbies and sign-up sheets keep the settings that they opened with, and say so."""
        services = self.services
        if (before.rules, before.timer, before.hints) == (after.rules, after.timer, after.hints):
            return
        for game_id in await services.db.read(games.lobbies_in_server, guild_id):
            await (await services.tables.get(game_id)).apply(partial(lobby.compare_settings, after))
        for tournament_id in await services.db.read(tournaments.unfinished_in, guild_id):
            await services.tournaments.change(tournament_id, partial(schedule.compare_settings, after))

    async def _start_from(self, reply: Reply, panel: int, new: Values) -> None:
        """Replace all the draft's rules. The list of changes cannot show the unsaved ones that this drops."""
        draft = await self._load(reply, panel)
        saved, own = values(draft.base), own_house_rules(draft.wanted.rules)
        dropped = {name: value for name, value in own.items() if value not in (saved[name], new[name])}
        news = dropped_note(dropped)
        await self._edit(reply, panel, lambda draft: draft.forget_mistake(fields.CODE).enter(new), news)

    async def _load(self, reply: Reply, panel: int) -> Draft:
        require_permission(reply, "manage_guild")
        return await self.services.db.read(drafts.load, reply.guild_id, panel)

    async def _edit(self, reply: Reply, panel: int, change: Callable[[Draft], Draft], news: str = "") -> None:
        require_permission(reply, "manage_guild")
        async with self.message_lock(reply):
            draft = await self.services.db.write(drafts.edit, reply.guild_id, panel, self.services.clock.now(), change)
            card = await self._draw(reply, panel, draft, news)
        await reply.update(card)

    async def _draw(self, reply: Reply, panel: int, draft: Draft, news: str = "") -> ui.LayoutView:
        unplayable = await asyncio.to_thread(_why_unplayable, draft.wanted.rules)
        if draft.page is Page.ODDS:
            for settings in (draft.base, draft.wanted):
                await asyncio.to_thread(_count_odds, settings.rules)
        return panel_card(reply.interaction, panel, draft, self.services.clock.now(), unplayable=unplayable, note=news)


def _member(reply: Reply) -> discord.Member:
    reply.require_the_bot()
    assert isinstance(reply.interaction.user, discord.Member)
    return reply.interaction.user


def _why_not_allowed(reply: Reply, saved: ServerSettings, wanted: ServerSettings) -> str:
    """Why the bot or this admin may not use a newly chosen channel or role. One that is saved is not questioned."""
    try:
        for feature, check in _BOT_CHECKS.items():
            if (chosen := getattr(wanted, feature)) and chosen != getattr(saved, feature):
                check(reply.guild, chosen)
                if feature in _CHOOSER_CHECKS:
                    _CHOOSER_CHECKS[feature](_member(reply), chosen)
    except Refused as refusal:
        return f"⛔ {explain(refusal)}"
    return ""


def _count_odds(rules: Rules) -> None:
    """Fills the cache that the odds page is drawn from, so that drawing is quick."""
    for dice in range(1, ALL_DICE + 1):
        odds(rules.scoring, dice)


def _why_unplayable(rules: Rules) -> str:
    try:
        check_playable(rules)
    except BadInput as error:
        return explain(error)
    return ""
