"""The lobby, where people take their seats."""

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import PRESETS, scoring_name
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Match
from farkle_bot.ui.game.board import footer
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.parts import button, card, custom_id, row
from farkle_bot.ui.rulebook import goal, summary
from farkle_bot.ui.text import count, countdown, duration, listing

_OUTDATED = (
    "⚠️ The server's settings have changed since this lobby opened, and it keeps its own. "
    "For the new ones, use `/farkle stop` and then `/farkle start`."
)


def lobby(match: Match, look: Look) -> ui.LayoutView:
    seats = len(match.players)
    room = seats < MAX_SEATS
    marks = ["👑" if seat == match.people[0] else "🤖" if p.level else "🙂" for seat, p in enumerate(match.players)]
    names = "\n".join(f"{mark} {look.name(match, seat)}" for seat, mark in enumerate(marks))
    closes = countdown(look.now.on_calendar(match.due))
    timer = f"{duration(match.timer)} a move" if match.timer else "no turn timer"
    in_use = {match.level, *(player.level for player in match.players if player.level)}
    levels = [SelectOption(label=f"Computers: {each.title()}", value=each, default=in_use == {each}) for each in Level]
    return card(
        f"## 🎲 Farkle · {goal(match.rules)}\n{_invitation(match)}",
        f"📝 **The host changed the rules:** {summary(match.rules)}" if match.rules_changed else "",
        _OUTDATED if match.settings_changed else "",
        f"**{seats} of {MAX_SEATS} seats**\n{names}",
        row(
            button("Join", "join", match.id, style=ButtonStyle.success, enabled=room and not match.traits.one_phone),
            button("Leave", "leave", match.id),
            button("Start", "start", match.id, style=ButtonStyle.primary),
        ),
        row(
            button("Add computer", "add", match.id, enabled=room),
            button("Add guest", "guest", match.id, enabled=room and len(match.people) == 1),
        ),
        row(
            button(
                "Remove guest" if match.players[-1].level is None and match.traits.one_phone else "Remove computer",
                "drop",
                match.id,
                enabled=seats > len(match.people),
            ),
            button("Rules", "lobby-rules", match.id),
        ),
        row(ui.Select(custom_id=custom_id("level", match.id), placeholder="Computers: mixed levels", options=levels)),
        f"-# {summary(match.rules)} · {timer}. Closes {closes}.\n-# {footer(match, whole_hash=True)}",
    )


def guest_form(match: Match, opening: int) -> ui.Modal:
    return _form("Add a guest", custom_id("guest-named", match.id, opening), {"name": ("Name", "You play their turns")})


def rules_form(match: Match, opening: int) -> ui.Modal:
    """What is left blank stays as it is."""
    fields = {
        "rules": ("Preset or rule code", f"Now {scoring_name(match.rules.scoring)}. Also {', '.join(PRESETS)}"),
        "target": ("Target", f"Now {goal(match.rules)}"),
        "opening": ("Opening", f"Now {match.rules.opening or 'off'}"),
    }
    return _form("Change the rules", custom_id("lobby-rules-set", match.id, opening), fields)


def _form(title: str, form_id: str, fields: dict[str, tuple[str, str]]) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=form_id)
    for key, (label, hint) in fields.items():
        field = ui.TextInput[ui.Modal](custom_id=key, required=False, max_length=100)
        modal.add_item(ui.Label(text=label, description=hint, component=field))
    return modal


def _invitation(match: Match) -> str:
    if match.traits.one_phone:
        return "The host 👑 plays the guests' turns, and presses **Start**. Not ranked."
    if match.invited and match.by_invitation:
        return f"It begins when {listing([f'<@{user_id}>' for user_id in match.invited])} **Join**."
    if match.invited:
        return f"Rematch! It begins when the other {count(len(match.invited), 'player')} from last game **Join**."
    if len(match.players) == MAX_SEATS:
        return "The table is full.\nThe host 👑 presses **Start**."
    if len(match.players) == 1:
        return "Press **Join** to play. Starting alone is a practice game, which is not ranked."
    if len(match.people) == 1:
        return "The host 👑 can press **Start** now, or wait for others to **Join**."
    return "Press **Join** to play.\nThe host 👑 presses **Start**."
