"""The cards for coming and going while a game runs, and the list of one's own games."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import Match, Player
from farkle_bot.model.person import Nudges
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import GREY, button, card, divider, message, row
from farkle_bot.ui.text import and_more, board_link, dotted, game_number, lines

_GAMES_LISTED = 12
_NUDGES = {Nudges.ALWAYS: Phrase("Always"), Nudges.IDLE: Phrase("When idle"), Nudges.NEVER: Phrase("Never")}


def leaving(match: Match, user_id: int) -> ui.LayoutView:
    has_guests = match.guests_of(match.seat_of(user_id) or 0)
    warning = say("This ends the game for your guests too.") if has_guests else say("Resigning cannot be undone.")
    resign = button(say("Resign"), "resign", match.id, style=ButtonStyle.danger)
    return card(lines("### " + say("Leave the game?"), warning), row(resign), colour=GREY)


def gone_away(match: Match) -> ui.LayoutView:
    return card(say("💤 A computer is holding the seat."), row(button(say("Back"), "back", match.id)), colour=GREY)


def come_back(match: Match) -> ui.LayoutView:
    return card(say("You have your seat back. [Go to the board](<{link}>)", link=board_link(match)), colour=GREY)


def left() -> ui.LayoutView:
    return card(say("🏳️ You have left the game."), colour=GREY)


def stopped_alone() -> ui.LayoutView:
    return card(say("🏳️ You have resigned. Once dice are thrown, stopping alone is resigning."), colour=GREY)


def seat_on_offer(match: Match, words: str) -> ui.LayoutView:
    terms = "-# " + say("A late seat starts from 0, and the game is not rated for you.")
    return card(f"{words}\n{terms}", row(button(say("Ask for a seat"), "ask", match.id, style=ButtonStyle.primary)))


@in_its_language
def asking(match: Match, who: Player) -> ui.LayoutView:
    return card(
        say("🙋 **{name}** asks for a seat. Any player can agree.", name=escape(told_apart([*match.players, who])[-1])),
        row(
            button(say("Let them in"), "let-in", match.id, who.user_id, style=ButtonStyle.success),
            button(say("Not now"), "turn-down", match.id, who.user_id),
        ),
    )


@in_its_language
def turned_down(match: Match) -> ui.LayoutView:
    return message("-# " + say("No seat this time. There is always the next game."))


def own_games(matches: Sequence[Match], user_id: int, nudges: Nudges) -> ui.LayoutView:
    def waits_for_them(match: Match) -> bool:
        if user_id in match.seating.invited:
            return True
        if match.game is None or match.computer_up:
            return False
        return len(match.people) == 1 or match.owner(match.game.current) == match.seat_of(user_id)

    ordered = sorted(matches, key=lambda match: (not waits_for_them(match), -match.timer.active_at))
    listed = [_game_line(match, user_id, waits_for_them(match)) for match in ordered[:_GAMES_LISTED]]
    listed.append(and_more(len(ordered) - _GAMES_LISTED))
    choices = (
        button(say(label), "nudges", each, style=ButtonStyle.primary if each is nudges else ButtonStyle.secondary)
        for each, label in _NUDGES.items()
    )
    return card(
        lines("### " + say("Your games"), lines(*listed) or say("You have none open. `/farkle start` opens one.")),
        divider(),
        say("Mention me on my turn: **{choice}**", choice=say(_NUDGES[nudges]).lower()),
        row(*choices),
    )


def _game_line(match: Match, user_id: int, is_waiting: bool) -> str:
    if match.tournament_id:
        return say("👉 A sprint in {channel}: press **Play** there", channel=f"<#{match.location.channel_id}>")
    if match.traits.shared_seed:
        return say("👉 A daily run in {channel}: `/farkle daily`", channel=f"<#{match.location.channel_id}>")
    if match.location.is_private:
        return say("👉 A private game in {channel}: `/farkle board`", channel=f"<#{match.location.channel_id}>")
    names = clipped(told_apart([player for player in match.players if player.user_id != user_id]))
    rivals = say("with {name}", name=names[0]) if names else say("alone")
    if len(names) > 1:
        rivals += f" +{len(names) - 1}"
    if match.game:
        state = say("👉 **Your turn**") if is_waiting else say("⏳ Waiting")
    else:
        state = say("👉 **Invited**") if is_waiting else say("🚪 Lobby")
    return dotted(state, f"[{game_number(match.id)}](<{board_link(match)}>)", rivals)
