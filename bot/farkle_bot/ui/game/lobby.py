"""The lobby, where people take their seats."""

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.ai.levels import Level
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Match
from farkle_bot.ui.game.board import footer
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.parts import button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import goal
from farkle_bot.ui.text import count, countdown, duration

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
    timer = f"{duration(match.timer)} a move" if match.timer else "No turn timer"
    in_use = {match.level, *(player.level for player in match.players if player.level)}
    levels = [SelectOption(label=f"Computers: {each.title()}", value=each, default=in_use == {each}) for each in Level]
    return card(
        f"## 🎲 Farkle · {goal(match.rules)}\n{_invitation(match)}",
        _OUTDATED if match.settings_changed else "",
        rule(),
        f"**{seats} of {MAX_SEATS} seats**\n{names}",
        rule(),
        row(
            button("Join", "join", match.id, style=ButtonStyle.success, enabled=room),
            button("Leave", "leave", match.id),
            button("Start", "start", match.id, style=ButtonStyle.primary),
        ),
        row(
            button("Add computer", "add", match.id, enabled=room),
            button("Remove computer", "drop", match.id, enabled=seats > len(match.people)),
        ),
        row(ui.Select(custom_id=custom_id("level", match.id), placeholder="Computers: mixed levels", options=levels)),
        rule(),
        f"-# {timer}. This lobby closes {closes} if nothing happens.\n{footer(match)}",
    )


def _invitation(match: Match) -> str:
    if match.invited:
        return f"Rematch! It begins when the other {count(len(match.invited), 'player')} from last game **Join**."
    if len(match.players) == MAX_SEATS:
        return "The table is full.\nThe host 👑 presses **Start**."
    if len(match.players) == 1:
        return "Press **Join** to play. Starting alone is a practice game, which is not ranked."
    if len(match.people) == 1:
        return "The host 👑 can press **Start** now, or wait for others to **Join**."
    return "Press **Join** to play.\nThe host 👑 presses **Start**."
