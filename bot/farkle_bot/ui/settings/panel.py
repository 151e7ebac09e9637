"""The settings panel: a page, then what is unsaved or wrong, then the tabs. A phone's screen rests at the foot."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.draft import Draft, Page, Saving
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import Night, Timetable
from farkle_bot.model.settings import ServerSettings, Values, changes
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import BLUE, ORANGE, RED, Item, button, card, divider, row
from farkle_bot.ui.permissions import invite_link, missing_permissions, permission_names
from farkle_bot.ui.settings import events, nights, odds, pages
from farkle_bot.ui.settings.fields import NAMES, differences, named
from farkle_bot.ui.settings.forms import FORM_OF
from farkle_bot.ui.settings.zones import city_of
from farkle_bot.ui.text import lines

_TABS = {
    Page.SCORING: Phrase("Scoring"),
    Page.RULES: Phrase("Rules"),
    Page.SERVER: Phrase("Server"),
    Page.EVENTS: Phrase("Events"),
    Page.NIGHTS: Phrase("Game nights"),
}
_RESETS = dict.fromkeys((Page.SCORING, Page.RULES, Page.MORE_RULES), Phrase("Reset rules")) | {
    Page.SERVER: Phrase("Reset page")
}


def panel_card(
    interaction: discord.Interaction,
    panel: int,
    draft: Draft,
    now: float,
    *,
    unplayable: str,
    note: str,
    timetable: Timetable,
    cancelled: Night | None = None,
) -> ui.LayoutView:
    """Return the panel. `unplayable` says why the draft's rules cannot be saved, and `note` what the last click did."""
    wanted = draft.wanted
    note = note or _meanwhile(draft)
    # While the shard reconnects, the server is an empty shell in which every channel and role would look deleted.
    guild = interaction.guild if interaction.guild and not interaction.guild.unavailable else None
    body = {
        Page.SCORING: pages.scoring_page(panel, wanted),
        Page.ODDS: odds.odds_page(draft),
        Page.RULES: pages.rules_page(panel, wanted),
        Page.MORE_RULES: pages.more_rules_page(panel, wanted),
        Page.SERVER: pages.server_page(panel, wanted, guild, now),
        Page.EVENTS: events.events_page(panel, wanted, guild),
        Page.CHAMPION: events.champion_page(panel),
        Page.SETUP: events.setup_page(panel, wanted, guild, now),
        Page.NIGHTS: nights.list_page(panel, timetable, now, cancelled),
        Page.NEW_NIGHT: nights.form_page(panel, draft.night or NightForm(), timetable.settings, guild, now),
    }[draft.page]
    refusal = say("⛔ **These rules cannot be saved.**") + f" {unplayable}" if unplayable else ""
    unsaved = lines(say("✏️ **Unsaved changes**"), differences(draft.base, wanted)) if draft.is_changed else ""
    about_saving = [] if draft.page is Page.NEW_NIGHT else [unsaved, _thread_warning(interaction, wanted), refusal]
    notes = "\n\n".join(filter(None, [note, *about_saving]))
    # A note and mistakes together could pass Discord's 4,000 characters, and seven nights leave no room for buttons.
    mistakes = [] if note or draft.page is Page.NIGHTS else list(_mistakes(panel, draft))
    foot = _foot(panel, draft, is_playable=not unplayable)
    colour = ORANGE if draft.is_changed else BLUE
    return card(
        _heading(draft),
        *body,
        divider() if (notes or foot) and not mistakes else "",
        notes,
        *mistakes,
        *foot,
        colour=RED if unplayable or mistakes else colour,
    )


def saved_note(before: ServerSettings, after: ServerSettings) -> str:
    if not changes(before, after):
        return say("✅ That is how it was set already.")
    saved = say("✅ **Saved** for new games. Open games and lobbies keep their rules.")
    return lines(saved, differences(before, after))


def kept_note(own: Values) -> str:
    return "\n" + say("This server's own rules stayed: {rules}.", rules=named(own)) if own else ""


def dropped_note(unsaved: Values) -> str:
    return say("That replaced your unsaved changes: {rules}.", rules=named(unsaved)) if unsaved else ""


def saving_note(saving: Saving) -> str:
    before, after = saving.before, saving.after
    if saving.done:
        note = saved_note(before.base, after.base)
        if unread := [NAMES[name] for name in before.mistakes]:
            note += "\n-# " + say("Left out, because what was typed could not be taken: {names}.", names=unread)
        return note
    if after.overtaken:
        return ""  # The panel tells of that by itself.
    if after.is_changed:
        return say("⚠️ **Not saved yet:** the panel changed as you pressed Save. Check it, and Save again.")
    return say("✅ These are the saved settings. Nothing is left to save.")


def _heading(draft: Draft) -> str:
    if draft.page is Page.SETUP:
        return lines("## " + say("Set up"), "-# " + say("Changes here are saved at once."))
    return "" if draft.page in (Page.NIGHTS, Page.NEW_NIGHT) else pages.heading(draft.wanted)


def _foot(panel: int, draft: Draft, is_playable: bool) -> list[Item]:
    if draft.page is Page.SETUP:
        return [row(button(say("Game nights"), "settings-page", panel, Page.NIGHTS), pages.all_settings_button(panel))]
    if draft.page is Page.NEW_NIGHT:  # A Save here would seem to add the night.
        return []
    if draft.page is Page.NIGHTS:  # Seven nights leave no room for the tabs.
        return [_save_row(panel, draft, is_playable)] if draft.is_changed else []
    return [_save_row(panel, draft, is_playable), _tabs(panel, draft)]


def _save_row(panel: int, draft: Draft, is_playable: bool) -> Item:
    can_save = draft.is_changed and is_playable
    return row(
        button(say("Save"), "settings-save", panel, draft.stamp, style=ButtonStyle.success, enabled=can_save),
        button(say("Discard"), "settings-discard", panel, enabled=draft.is_changed or bool(draft.mistakes)),
        *([button(say(_RESETS[draft.page]), "settings-reset", panel, draft.page)] if draft.page in _RESETS else []),
    )


def _tabs(panel: int, draft: Draft) -> Item:
    styles = {page: ButtonStyle.primary if page is draft.page else ButtonStyle.secondary for page in _TABS}
    return row(*(button(say(label), "settings-page", panel, page, style=styles[page]) for page, label in _TABS.items()))


def _meanwhile(draft: Draft) -> str:
    if not draft.overtaken:
        return ""
    theirs = differences(draft.overtaken, draft.base)
    if not draft.is_changed:
        return lines(say("✅ **Nothing is left to save: someone else changed the same meanwhile.**"), theirs)
    return lines(
        say("⚠️ **Not saved yet: someone else changed the settings meanwhile.**"),
        theirs,
        say("Your own changes are kept on top. Check them, and Save again."),
    )


def _thread_warning(interaction: discord.Interaction, settings: ServerSettings) -> str:
    if not settings.threads or not (missing := missing_permissions(interaction, new_thread=True)):
        return ""
    return say(
        "⚠️ To open a thread per game the bot needs {permissions}, which it lacks here. "
        "Allow that in the channel, or [invite it again]({link}).",
        permissions=permission_names(missing),
        link=invite_link(interaction.application_id),
    )


def _mistakes(panel: int, draft: Draft) -> Iterator[Item | str]:
    """Yield the mistakes of the form that was last filled in wrongly, and the buttons that fix them."""
    if not draft.mistakes:
        return
    key = FORM_OF[next(reversed(draft.mistakes))]
    mistakes = [mistake for name, mistake in draft.mistakes.items() if FORM_OF[name] == key]
    yield "\n".join(dict.fromkeys(f"⚠️ {mistake.why}" for mistake in mistakes))
    guesses = (guess for mistake in mistakes for guess in mistake.guesses)
    yield row(
        button(say("Fix it"), "settings-fix", panel, key, style=ButtonStyle.danger),
        *(button(city_of(guess), "settings-zone", panel, guess) for guess in guesses),
    )
