"""The lobby, where people take their seats."""

from collections.abc import Iterator
from textwrap import shorten

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.ai.levels import Level
from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.lobby import begins_by_itself, free_seats, guest_key
from farkle_bot.model.match import Match
from farkle_bot.ui.colours import SEAT_COLOURS
from farkle_bot.ui.fit import badges, short_names
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.more import how_to_play_button
from farkle_bot.ui.game.notices import why_private
from farkle_bot.ui.language import say
from farkle_bot.ui.names import LEVELS, plain, player_number, told_apart
from farkle_bot.ui.parts import Item, button, custom_id, divider, frame, menu, message, row
from farkle_bot.ui.rulebook import goal, preset_name, scoring_title, summary
from farkle_bot.ui.text import countdown, dotted, duration, game_number, hash_note, known_dice_note, lines

_GUEST_NAME_WIDTH = 90
_OUTDATED = Phrase("🆕 The server has new settings. This game has the earlier ones, unless the host takes the new.")
PACES = {"fast": Phrase("fast"), "normal": Phrase("normal"), "slow": Phrase("slow")}


def lobby(match: Match, context: RenderContext) -> ui.LayoutView:
    seats = len(match.players)
    closes = say("Closes {soon}", soon=countdown(context.now.on_calendar(match.timer.due)))
    timer = say("{time} a move", time=duration(match.timer.seconds)) if match.timer.seconds else say("no turn timer")
    terms = dotted(game_number(match.id), summary(match.rules), timer, closes)
    new_rules = say("📝 **The host changed the rules:** {rules}", rules=summary(match.rules))
    seating = frame(
        f"## 🎲 Farkle · {goal(match.rules)}\n{_invitation(match)}",
        say("📱 **Not ranked**, because guests are playing.") if match.guests else "",
        new_rules if match.setup.rules_changed else "",
        say(_OUTDATED) if match.setup.settings_changed else "",
        divider(),
        lines(say("**{taken} of {n} seats**", taken=seats, n=MAX_SEATS), *_seats(match, context), _no_room(match)),
        divider(),
        lines(f"-# {terms}", hash_note(seed_hash(match.dice.seed)), known_dice_note() if match.dice_known else ""),
    )
    in_use = {match.setup.level, *(player.level for player in match.players if player.level)}
    levels = [
        SelectOption(label=say("Computers: {level}", level=LEVELS[each]), value=each, default=in_use == {each})
        for each in Level
    ]
    has_computers = any(player.level for player in match.players)
    join = [] if match.location.is_private else [button(say("Join"), "join", match.id, style=ButtonStyle.success)]
    shown_as = () if match.guests else ("ranked",)
    # No button is greyed out, since only one that can be pressed can say why it is of no use to whoever pressed it.
    return message(
        seating,
        row(button(say("Use the new settings"), "lobby-settings", match.id)) if match.setup.settings_changed else "",
        row(how_to_play_button(match.id), button(say("Change rules"), "lobby-rules", match.id)),
        row(button(say("Add computer"), "add", match.id), button(say("Add guest"), "guest", match.id)),
        row(button(say("Remove computer"), "drop", match.id, "computer")) if has_computers else "",
        _guests_menu(match, context) if match.guests else "",
        menu(levels, "level", match.id, placeholder=say("Computers: mixed levels")),
        row(
            *join,
            button(say("Leave"), "leave", match.id),
            button(say("Start"), "start", match.id, *shown_as, style=ButtonStyle.primary),
        ),
    )


def _seats(match: Match, context: RenderContext) -> Iterator[str]:
    names, narrow_names = short_names(match, context), short_names(match, context, _GUEST_NAME_WIDTH)
    for seat, player in enumerate(match.players):
        name = names[seat] + badges(match, seat)
        if player.level:
            role = say(LEVELS[player.level])
        elif match.is_guest(seat):  # Guests are listed under the person who brought them.
            name, role = f"↳ {narrow_names[seat]}", say("guest")
        else:
            role = say("host") if seat == match.people[0] else ""
        yield dotted(f"{SEAT_COLOURS[seat].square_emoji} {name}", role)


def _no_room(match: Match) -> str:
    is_kept = match.seating.invited and not free_seats(match)
    return "-# " + say("The other seats are kept for those who are invited.") if is_kept else ""


def _guests_menu(match: Match, context: RenderContext) -> Item:
    names = told_apart(match.players)
    labels = {
        guest_key(match, seat): player_number(seat) if context.nameless else plain(names[seat]) for seat in match.guests
    }
    options = [SelectOption(label=label, value=str(key)) for key, label in labels.items()]
    return menu(options, "drop-guest", match.id, placeholder=say("Remove a guest"))


def guest_form(match: Match, nonce: int) -> ui.Modal:
    return _names_form(say("Add a guest"), custom_id("guest-named", match.id, nonce))


def play_with_guests_form(nonce: int) -> ui.Modal:
    return _names_form(say("Play with guests"), custom_id("play-guests-named", nonce))


def _names_form(title: str, form_id: str) -> ui.Modal:
    fields = {"name": (say("Name"), say("They play on your phone. Put commas between several names"))}
    return _form(title, form_id, fields)


def rules_form(match: Match, nonce: int) -> ui.Modal:
    rules = match.rules
    scoring = dotted(say("Now {value}", value=scoring_title(rules.scoring)), ", ".join(map(preset_name, PRESETS)))
    fields = {
        "rules": (say("Preset or rule code"), shorten(scoring, 100, placeholder="…")),
        "target": (say("Target"), say("Now {value}", value=goal(rules))),
        "opening": (say("Opening"), say("Now {value}", value=rules.opening or say("off"))),
    }
    return _form(say("Change the rules"), custom_id("lobby-rules-set", match.id, nonce), fields)


def _form(title: str, form_id: str, fields: dict[str, tuple[str, str]]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=form_id)
    for key, (label, hint) in fields.items():
        field = ui.TextInput[ui.Modal](custom_id=key, required=False, max_length=100)
        modal.add_item(ui.Label(text=label, description=hint, component=field))
    return modal


def _awaited(match: Match) -> str:
    names = [f"<@{user_id}>" for user_id in match.seating.invited]
    if not begins_by_itself(match):
        if match.setup.by_invitation:
            return say("Waiting for {names} to **Join**.\nThe host presses **Start**.", names=names)
        return say("Rematch! Press **Join**, and your guests come back too.\nThe host presses **Start**.")
    if match.setup.by_invitation:
        words = Phrase("It begins when {names} presses **Join**.", "It begins when {names} press **Join**.")
    else:
        words = Phrase(
            "Rematch! It begins when {n} more player from last game presses **Join**.",
            "Rematch! It begins when {n} more players from last game press **Join**.",
        )
    with_a_guest = "-# " + say("To join with a guest, press **Add guest** instead.") if free_seats(match) else ""
    return lines(say(words, names=names, n=len(names)), with_a_guest)


def _invitation(match: Match) -> str:
    if match.location.is_private:
        return why_private(match)
    if match.seating.invited:
        return _awaited(match)
    if len(match.players) == MAX_SEATS:
        return say("The table is full.\nThe host presses **Start**.")
    if len(match.players) == 1:
        return say("Press **Join** to play. Starting alone is a practice game, which is not ranked.")
    if len(match.people) == 1:
        return say("The host can press **Start** now, or wait for others to **Join**.")
    return say("Press **Join** to play.\nThe host presses **Start**.")
