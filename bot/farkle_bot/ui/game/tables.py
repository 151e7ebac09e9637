"""The cards for a channel with several games: a way into one, the question which is meant, and the lists."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.game_commands import GameCommand, WhichGame
from farkle_bot.model.match import Match
from farkle_bot.model.person import Nudges
from farkle_bot.model.places import WayIn
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.language import say
from farkle_bot.ui.names import told_apart
from farkle_bot.ui.parts import Item, beside, button, card, divided, divider, first_that_fits, frame, message, row
from farkle_bot.ui.text import and_more, board_link, dotted, game_number, lines

_GAMES_LISTED = 12
_GAMES_OFFERED = 8
_NUDGES = {Nudges.ALWAYS: Phrase("Always"), Nudges.IDLE: Phrase("When idle"), Nudges.NEVER: Phrase("Never")}
_WAYS_IN = {WayIn.JOIN: Phrase("Join"), WayIn.ASK: Phrase("Ask for a seat"), WayIn.WATCH: Phrase("Watch")}
_SIGNS = {WayIn.JOIN: "🚪", WayIn.ASK: "🙋", WayIn.WATCH: "👀"}
_VERBS = {
    GameCommand.LEAVE: Phrase("Leave"),
    GameCommand.STOP: Phrase("Stop"),
    GameCommand.SKIP: Phrase("Skip turn"),
    GameCommand.REMOVE: Phrase("Remove"),
    GameCommand.REVIEW: Phrase("Review"),
    GameCommand.VERIFY: Phrase("Verify"),
    GameCommand.VOID: Phrase("Void"),
}
_CANNOT_BE_UNDONE = (GameCommand.LEAVE, GameCommand.STOP, GameCommand.SKIP, GameCommand.REMOVE)


def ways_to_play(match: Match, way_in: WayIn, words: str) -> ui.LayoutView:
    """Return the answer to someone who wants to play and finds `match` in their way."""
    notes = [
        "-# " + say("**Play now** starts a game against a computer."),
        "-# " + say("**Play with guests** starts an unranked game for people who share your phone."),
    ]
    buttons = [button(say("Play now"), "play"), button(say("Play with guests"), "play-guests")]
    if way_in is not WayIn.WATCH:
        action = "take-seat" if way_in is WayIn.JOIN else "ask"
        buttons.insert(0, button(say(_WAYS_IN[way_in]), action, match.id, style=ButtonStyle.primary))
    if way_in is WayIn.ASK:
        notes.insert(0, "-# " + say("A late seat starts from 0, and the game is not rated for you."))
    return message(frame(lines(words, *notes)), *map(row, buttons))


def which_game(question: WhichGame) -> ui.LayoutView:
    def choice(match: Match) -> Item:
        style = ButtonStyle.danger if question.command in _CANNOT_BE_UNDONE else ButtonStyle.primary
        label = say(_VERBS.get(question.command, Phrase("Show")))
        name = dotted(f"**{game_number(match.id)}**", _sort_of(match))
        control = button(label, question.command, match.id, *question.arguments, style=style)
        return beside(lines(name, f"-# {_players(match)}"), control)

    choices = (part for match in question.matches[:_GAMES_OFFERED] for part in (divider(), choice(match)))
    return card("### " + say("Which game do you mean?"), *choices)


def chosen(game_id: int) -> ui.LayoutView:
    """Return the line that the question shrinks to once it is answered."""
    return message(f"-# {game_number(game_id)}")


def games_card(
    own: Sequence[Match], others: Sequence[tuple[Match, WayIn]], user_id: int, nudges: Nudges
) -> ui.LayoutView:
    def waits_for_them(match: Match) -> bool:
        if user_id in match.seating.invited:
            return True
        if match.game is None or match.computer_up:
            return False
        return len(match.people) == 1 or match.owner(match.game.current) == match.seat_of(user_id)

    ordered = sorted(own, key=lambda match: (not waits_for_them(match), -match.timer.active_at))
    listed = [_game_line(match, user_id, waits_for_them(match)) for match in ordered[:_GAMES_LISTED]]
    listed.append(and_more(len(ordered) - _GAMES_LISTED))
    yours = lines("### " + say("Your games"), lines(*listed) or say("You have none open. `/farkle start` opens one."))
    choices = [
        button(say(label), "nudges", each, style=ButtonStyle.primary if each is nudges else ButtonStyle.secondary)
        for each, label in _NUDGES.items()
    ]
    mentions = say("Mention me on my turn: **{choice}**", choice=say(_NUDGES[nudges]).lower())
    return first_that_fits(
        card(*divided(yours, _other_tables(others[:shown])), divider(), mentions, row(*choices))
        for shown in range(len(others), -1, -1)
    )


def _other_tables(others: Sequence[tuple[Match, WayIn]]) -> str:
    listed = [
        lines(
            dotted(f"{_SIGNS[way_in]} [{say(_WAYS_IN[way_in])}](<{board_link(match)}>)", _channel(match)),
            f"-# {_players(match)}",
        )
        for match, way_in in others
    ]
    return lines("### " + say("Tables in this server"), *listed) if listed else ""


def _game_line(match: Match, user_id: int, is_waiting: bool) -> str:
    if match.tournament_id:
        return say("👉 A sprint in {channel}: press **Play** there", channel=_channel(match))
    if match.traits.shared_seed:
        return say("👉 A daily run in {channel}: `/farkle daily`", channel=_channel(match))
    if match.location.is_private:
        return say("👉 A private game in {channel}: `/farkle board`", channel=_channel(match))
    names = clipped(told_apart([player for player in match.players if player.user_id != user_id]))
    rivals = say("with {name}", name=names[0]) if names else say("alone")
    if len(names) > 1:
        rivals += f" +{len(names) - 1}"
    if match.game:
        state = say("👉 **Your turn**") if is_waiting else say("⏳ Waiting")
    else:
        state = say("👉 **Invited**") if is_waiting else say("🚪 Lobby")
    return dotted(state, f"[{game_number(match.id)}](<{board_link(match)}>)", rivals)


def _sort_of(match: Match) -> str:
    if match.location.is_private:
        return say("🔒 Private")
    return "" if match.game else say("🚪 Lobby")


def _players(match: Match) -> str:
    """Return the first names at a table, such as "Ann, Bob +3 🤖". Those who have left an open game are left out."""
    seats = match.game.playing if match.game and match.is_open else range(len(match.players))
    people = [match.players[seat] for seat in seats if not match.players[seat].level]
    names = clipped(told_apart(people))
    more = f" +{len(names) - 2}" if len(names) > 2 else ""
    return ", ".join(names[:2]) + more + (" 🤖" if len(people) < len(seats) else "")


def _channel(match: Match) -> str:
    return f"<#{match.location.channel_id}>"
