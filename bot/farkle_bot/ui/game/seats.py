"""The cards for coming and going while a game runs, and the list of one's own games."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from farkle_bot.model.match import Match, Player
from farkle_bot.model.person import Nudges
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import GREY, Item, button, card, row, rule
from farkle_bot.ui.text import board_link

_GAMES_LISTED = 12
_NUDGES = {Nudges.ALWAYS: "Always", Nudges.IDLE: "When idle", Nudges.NEVER: "Never"}


def leaving(match: Match, seat: int) -> ui.LayoutView:
    ways: list[Item | str] = []
    if seat in match.away:
        ways += ["A computer is holding your seat.", row(button("Back", "back", match.id, style=ButtonStyle.primary))]
    elif match.allows_away:
        ways += [
            "**Away** lets a computer hold your seat until you press **Back**. "
            "Once it has moved, you can still lose this game, but gain no win, rating or record.",
            row(button("Away", "away", match.id, style=ButtonStyle.primary)),
        ]
    end = "This ends the game for your guests too." if match.traits.one_phone else "Resigning cannot be undone."
    return card(*ways, end, row(button("Resign", "resign", match.id, style=ButtonStyle.danger)), colour=GREY)


def gone_away(match: Match) -> ui.LayoutView:
    return card("💤 A computer is holding the seat.", row(button("Back", "back", match.id)), colour=GREY)


def come_back(match: Match) -> ui.LayoutView:
    return card(f"You have your seat back. [Go to the board](<{board_link(match)}>)", colour=GREY)


def resigned() -> ui.LayoutView:
    return card("🏳️ You have left the game.", colour=GREY)


def seat_on_offer(match: Match, words: str) -> ui.LayoutView:
    terms = "-# A late seat starts from 0, and the game is not rated for you."
    return card(f"{words}\n{terms}", row(button("Ask for a seat", "ask", match.id, style=ButtonStyle.primary)))


def asking(match: Match, who: Player) -> ui.LayoutView:
    return card(
        f"🙋 **{escape(told_apart([*match.players, who])[-1])}** asks for a seat. Any player can agree.",
        row(
            button("Let them in", "let-in", match.id, who.user_id, style=ButtonStyle.success),
            button("Not now", "turn-down", match.id, who.user_id),
        ),
    )


def turned_down() -> ui.LayoutView:
    return card("-# No seat this time. There is always the next game.", colour=GREY)


def let_in(match: Match) -> ui.LayoutView:
    return card(f"-# 🙂 **{escape(told_apart(match.players)[-1])}** has joined the game.", colour=GREY)


def own_games(matches: Sequence[Match], user_id: int, nudges: Nudges) -> ui.LayoutView:
    def waits_for_them(match: Match) -> bool:
        return user_id in match.invited or bool(
            match.game
            and not match.computer_up
            and (len(match.people) == 1 or match.game.current == match.seat_of(user_id))
        )

    ordered = sorted(matches, key=lambda match: (not waits_for_them(match), -match.active_at))
    lines = [_game_line(match, user_id, waits_for_them(match)) for match in ordered[:_GAMES_LISTED]]
    if more := ordered[_GAMES_LISTED:]:
        lines.append(f"-# And {len(more):,} more.")
    choices = (
        button(label, "nudges", each, style=ButtonStyle.primary if each is nudges else ButtonStyle.secondary)
        for each, label in _NUDGES.items()
    )
    return card(
        "### Your games\n" + ("\n".join(lines) or "You have none open. `/farkle start` opens one."),
        rule(),
        f"Mention me on my turn: **{_NUDGES[nudges].lower()}**",
        row(*choices),
    )


def _game_line(match: Match, user_id: int, is_waiting: bool) -> str:
    if match.traits.private:
        return f"👉 A daily run in <#{match.channel_id}>: `/farkle daily`"
    names = clipped(told_apart([player for player in match.players if player.user_id != user_id]))
    rivals = f"with {names[0]}" + f" +{len(names) - 1}" * (len(names) > 1) if names else "alone"
    if match.game:
        state = "👉 **Your turn**" if is_waiting else "⏳ Waiting"
    else:
        state = "👉 **Invited**" if is_waiting else "🚪 Lobby"
    return f"{state} · [Game {match.id}](<{board_link(match)}>) {rivals}"
