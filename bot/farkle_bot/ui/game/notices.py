"""What is said in a channel about a game, beside its board."""

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.match import Match, Player, Status
from farkle_bot.model.tournament import Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import GREY, beside, button, card, message, row
from farkle_bot.ui.text import board_link

PLAIN_THREAD_NAME = "Farkle"


@in_its_language
def moved(subject: Match | Tournament) -> ui.LayoutView:
    """Return the line that an old board or bracket shrinks to."""
    if isinstance(subject, Tournament) and not subject.is_contest:
        return message("-# " + say("⬇️ The open table has moved down."))
    if isinstance(subject, Tournament):
        return message("-# " + say("⬇️ The tournament has moved down."))
    game = str(subject.id)
    if subject.location.is_private:
        line = say("🔒 Game {game} goes on in private, to leave room for another one-player game.", game=game)
        return message(beside(f"-# {line}", button(say("Continue"), GameCommand.BOARD, subject.id)))
    return message("-# " + say("⬇️ Game {game} has moved down.", game=game))


def why_private(match: Match) -> str:
    if match.location.was_crowded_out:
        return say(
            "🔒 Only you can see this game, because this channel already shows a one-player game. "
            "It counts as any other, and `/farkle board` brings it back."
        )
    return say(
        "🔒 Only you can see this game: this server does not let you use apps that it has not added. "
        "Play computers here, or friends in a DM."
    )


@in_its_language
def your_turn(match: Match, user_id: int) -> ui.LayoutView:
    words = Phrase("🎲 {name}, it is your turn. [Go to the board](<{link}>)")
    if match.game and match.is_guest(match.game.current):
        words = Phrase("🎲 {name}, it is your guest's turn. [Go to the board](<{link}>)")
    call = say(words, name=f"<@{user_id}>", link=board_link(match))
    return card(f"{call}\n-# " + say("`/farkle games` sets when you are told."))


@in_its_language
def away_offer(match: Match, user_id: int) -> ui.LayoutView:
    warning = Phrase("⏰ {name}, you are about to be out. [Play now](<{link}>), or let a computer hold your seat.")
    away = button(say("Away"), "away", match.id, user_id, style=ButtonStyle.primary)
    return card(say(warning, name=f"<@{user_id}>", link=board_link(match)), row(away))


@in_its_language
def invitation(match: Match, host: Player) -> str:
    names = [f"<@{user_id}>" for user_id in match.seating.invited]
    return say(
        "🎲 {names}: **{host}** invites you to Farkle. [Join here](<{link}>)",
        names=names,
        n=len(names),
        host=escape(host.name),
        link=board_link(match),
    )


@in_its_language
def thread_name(match: Match, host: Player) -> str:
    return say("Farkle with {name}", name=plain(host.name))


@in_its_language
def started_in_thread(match: Match, host: Player) -> str:
    thread = f"<#{match.location.channel_id}>"
    return say("🎲 **{name}** started a game of Farkle in {thread}.", name=escape(host.name), thread=thread)


def in_the_rematch(match: Match) -> str:
    return say("You are in the rematch: {link}", link=board_link(match))


def in_the_lobby(match: Match) -> ui.LayoutView:
    return card(say("You have a seat. [Go to the board](<{link}>)", link=board_link(match)), colour=GREY)


@in_its_language
def stop_card(match: Match, who: Player) -> ui.LayoutView:
    name = _name_on_board(match, who)
    if match.status is Status.CALLED_OFF:
        return card(say("🛑 **{name}** called the game off. It counts for nobody.", name=name), colour=GREY)
    return card(
        say(
            "✋ **Call the game off?** The board shows who agrees.\n"
            "-# It takes every player, and playing on takes a vote back. `/farkle leave` resigns instead."
        ),
        row(button(say("Agree to stop"), "stop", match.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


@in_its_language
def removed(match: Match, moderator: Player, player: Player) -> str:
    name = _name_on_board(match, player)
    if match.game:
        words = Phrase("🛡️ **{moderator}** removed **{name}** from game {game}.")
        return say(words, moderator=escape(moderator.name), name=name, game=str(match.id))
    return say("🛡️ **{moderator}** removed **{name}** from the lobby.", moderator=escape(moderator.name), name=name)


@in_its_language
def placeholder(subject: Match | Tournament) -> ui.LayoutView:
    return card(say("🎲 One moment…"), colour=GREY)


def _name_on_board(match: Match, who: Player) -> str:
    """Return the name that the board gives this player, or gave them until they left."""
    seat = match.seat_of(who.user_id or 0)
    return escape(told_apart([*match.players, who])[-1] if seat is None else told_apart(match.players)[seat])
