"""`/farkle settings`: its quick options, and the panel's controls and forms."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from farkle_bot.delivery import access
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.draft import Draft, Page, Saving
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused
from farkle_bot.model.settings import (
    AUTO,
    EVENT_OPTIONS,
    SERVER_OPTIONS,
    ServerSettings,
    Values,
    own_house_rules,
    values,
)
from farkle_bot.play.games import TypedRules
from farkle_bot.ui.language import LANGUAGES
from farkle_bot.ui.settings import fields, forms
from farkle_bot.ui.settings.events import champion_role_name, role_made_note
from farkle_bot.ui.settings.pages import overview
from farkle_bot.ui.settings.panel import dropped_note, kept_note, saved_note, saving_note
from farkle_cogs.base import action, command
from farkle_cogs.options import Typed, choices, suggest_opening, suggest_rules, suggest_target
from farkle_cogs.panel import PanelCog, refusal_note


class Settings(PanelCog):
    @command(description="See this server's rules and game nights; with Manage Server, change them")
    @app_commands.describe(
        scoring="Save a well-known set of rules, such as classic or modern, or a code copied from another server",
        target="Save the score to reach, such as 5,000 or 10,000",
        opening="Save the points needed in one turn to get on the board: off, or such as 500",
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
        if scoring or target or opening or language:
            saved = await self.services.settings.save_options(
                reply.actor, TypedRules(scoring, target, opening), language
            )
            note = saved_note(saved.before, saved.draft.base) + kept_note(saved.kept)
            await reply.private(await self.draw(reply, saved.panel, saved.draft, note))
        elif reply.actor.is_admin:
            await self.open_panel(reply, Page.SCORING)
        else:
            await reply.private(overview(await self.services.settings.of(reply.guild_id)))

    @action("setup")
    async def set_up(self, reply: Reply) -> None:
        await self.open_panel(reply, Page.SETUP)

    @action("settings-page")
    async def turn_page(self, reply: Reply, panel: int, page: str) -> None:
        saved = await self.services.settings.of(reply.guild_id)

        def turn(draft: Draft) -> Draft:
            if not draft.is_changed and not draft.mistakes:
                draft = draft.restart(saved)
            return draft.but(page=Page(page))

        await self.edit(reply, panel, turn)

    @action("settings-form")
    async def open_form(self, reply: Reply, panel: int, key: str) -> None:
        draft = await self.services.settings.draft(reply.actor, panel)
        await reply.form(forms.form(panel, draft, key, reply.interaction.id))

    @action("settings-fix")
    async def reopen_form(self, reply: Reply, panel: int, key: str) -> None:
        """This is an action of its own only because two buttons of a message cannot share an id."""
        await self.open_form(reply, panel, key)

    @action("settings-submit")
    async def submit_form(self, reply: Reply, panel: int, key: str, _opening: int) -> None:
        typed = {name: text for name, text in reply.fields.items() if name in forms.FORMS[key].fields}
        new, mistakes = await asyncio.to_thread(fields.read_form, typed)
        if fields.CODE in typed and not mistakes:
            await self._replace_rules(reply, panel, new)
        else:
            await self._enter(reply, panel, new, lambda draft: draft.enter_form(typed, new, mistakes))

    @action("settings-preset")
    async def choose_preset(self, reply: Reply, panel: int) -> None:
        await self._replace_rules(reply, panel, fields.read(fields.CODE, reply.values[0]))

    @action("settings-switch")
    async def switch(self, reply: Reply, panel: int, name: str, on: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.enter({name: bool(on)}))

    @action("settings-pick")
    async def pick(self, reply: Reply, panel: int, name: str) -> None:
        new = await asyncio.to_thread(fields.read, name, reply.values[0])
        await self._enter(reply, panel, new, lambda draft: draft.enter(new))

    @action("settings-zone")
    async def choose_zone(self, reply: Reply, panel: int, zone: str) -> None:
        new = await asyncio.to_thread(fields.read, "time_zone", zone)
        await self._enter(reply, panel, new, lambda draft: draft.enter(new))

    @action("settings-language")
    async def choose_language(self, reply: Reply, panel: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.enter({"language": reply.values[0]}))

    @action("settings-channels")
    async def choose_channels(self, reply: Reply, panel: int, which: str) -> None:
        channels = () if which == "any" else tuple(sorted(map(int, reply.values)))
        await self.edit(reply, panel, lambda draft: draft.enter({"channels": channels}))

    @action("settings-choose")
    async def choose_channel_or_role(self, reply: Reply, panel: int, feature: Feature) -> None:
        await self._switch_on(reply, panel, feature, int(reply.values[0]))

    @action("settings-news")
    async def switch_news_on(self, reply: Reply, panel: int) -> None:
        """The news goes to the first game channel, or else to this one."""
        draft = await self.services.settings.draft(reply.actor, panel)
        channels = map(reply.guild.get_channel, draft.wanted.channels)
        first = next((each.id for each in channels if isinstance(each, discord.TextChannel)), reply.channel_id)
        await self._switch_on(reply, panel, Feature.NEWS, first)

    @action("settings-make-role")
    async def make_role(self, reply: Reply, panel: int) -> None:
        async with self.message_lock(reply):
            draft = await self.services.settings.draft(reply.actor, panel)
            note = ""
            if draft.page is Page.CHAMPION:  # The second of two quick taps finds the page turned.
                async with self.channel_language(reply):
                    name = champion_role_name()
                role_id = await self.services.champion_role.make(reply.member, name)
                new = {Feature.CHAMPION_ROLE.value: role_id}  # Saved now, so that no Discard can leave it unused.
                draft = await self.services.settings.save_at_once(reply.actor, panel, new, Page.EVENTS)
                note = role_made_note(role_id)
            card = await self.draw(reply, panel, draft, note)
        await reply.update(card)

    @action("settings-off")
    async def switch_off(self, reply: Reply, panel: int, feature: Feature) -> None:
        await self.edit(reply, panel, lambda draft: draft.enter({feature.value: 0}))

    @action("settings-reset")
    async def reset(self, reply: Reply, panel: int, page: str) -> None:
        usual = ServerSettings()
        if page == Page.SERVER:
            new = {name: getattr(usual, name) for name in SERVER_OPTIONS if name not in EVENT_OPTIONS}
            await self.edit(reply, panel, lambda draft: draft.enter(new))
        else:
            await self._replace_rules(reply, panel, usual.rules.values())

    @action("settings-discard")
    async def discard(self, reply: Reply, panel: int) -> None:
        saved = await self.services.settings.of(reply.guild_id)
        await self.edit(reply, panel, lambda draft: draft.restart(saved))

    @action("settings-save")
    async def save(self, reply: Reply, panel: int, stamp: int) -> None:
        draft = await self.services.settings.draft(reply.actor, panel)
        note = ""
        if draft.stamp != stamp:
            note = saving_note(Saving(draft, draft, done=False))
        elif refusal := _why_not_allowed(reply, draft.base, draft.wanted):  # A draft can outlast a permission.
            note = refusal
        elif saving := await self.services.settings.save(reply.actor, panel, draft):
            draft = saving.after
            note = saving_note(saving)
        await reply.update(await self.draw(reply, panel, draft, note))

    async def _switch_on(self, reply: Reply, panel: int, feature: Feature, chosen_id: int) -> None:
        saved = (await self.services.settings.draft(reply.actor, panel)).base
        new = {feature.value: chosen_id}

        def choose(draft: Draft) -> Draft:
            return draft.enter(new).but(page=Page.EVENTS if draft.page is Page.CHAMPION else draft.page)

        if refusal := _why_not_allowed(reply, saved, saved.but(**new)):
            await self.edit(reply, panel, lambda draft: draft, refusal)
        else:
            await self.edit(reply, panel, choose)

    async def _replace_rules(self, reply: Reply, panel: int, new: Values) -> None:
        """A note names the unsaved house rules that this drops, since the list of changes cannot show them."""
        draft = await self.services.settings.draft(reply.actor, panel)
        saved = values(draft.base)
        house_rules = own_house_rules(draft.wanted.rules)
        dropped = {name: value for name, value in house_rules.items() if value not in (saved[name], new[name])}
        await self.edit(reply, panel, lambda draft: draft.forget_mistake(fields.CODE).enter(new), dropped_note(dropped))

    async def _enter(self, reply: Reply, panel: int, new: Values, change: Callable[[Draft], Draft]) -> None:
        """Make the change that enters `new`. A time zone for a new game night is saved at once, and alone."""
        draft = await self.services.settings.draft(reply.actor, panel)
        if draft.page is Page.NEW_NIGHT and "time_zone" in new:
            await self.services.settings.save_at_once(reply.actor, panel, new, draft.page)
        await self.edit(reply, panel, change)


def _why_not_allowed(reply: Reply, saved: ServerSettings, wanted: ServerSettings) -> str:
    try:
        access.require_may_choose(reply.member, saved, wanted)
    except Refused as refusal:
        return refusal_note(refusal)
    return ""
