"""What a person is told when nothing came of a click or a command."""

from collections.abc import Callable
from typing import Any

from farkle_bot.engine.errors import Refusal
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.league.brackets import FEWEST_PLAYERS, MOST_PLAYERS, TABLE_SIZES
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import MAX_SEASONS
from farkle_bot.ui.game.result import REASONS
from farkle_bot.ui.names import escape
from farkle_bot.ui.permissions import invite_link, permission_names
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import board_link, countdown, listing

DISCORD_FAILED = "Discord did not take the bot's answer. Please try again."
BOT_FAILED = "Something went wrong in the bot. The game is safe at its last move; please try again."
ANSWER_FOLLOWS = "Here it comes. ⬇️"
BOARD_FOLLOWS = "Discord did not take the board at once. It will follow in a moment."

_RETRY = " Try again in a moment, or tell whoever hosts the bot."
_ANOTHER = (
    "\n`/farkle board` brings it down here, and its players can end it with `/farkle stop`. "
    "For a second game, use another channel or a thread."
)
_FACTS: dict[str, Callable[[Any], str]] = {
    "channels": lambda channels: listing([f"<#{channel}>" for channel in channels]),
    "invite": invite_link,
    "link": board_link,
    "name": escape,
    "permissions": permission_names,
    "reason": REASONS.__getitem__,
    "rules": summary,
    "until": countdown,
}
WORDS = {
    # Finding a game
    Why.NOT_IN_A_SERVER: "Farkle is played in a server. Try this in one of your servers' channels.",
    Why.BOT_NOT_HERE: "This server has Farkle's commands but not the bot itself, which games need. "
    "Someone with Manage Server can add it here: <{invite}>",
    Why.UNKNOWN_COMMAND: "That command is left over from an earlier bot, and does nothing. Try `/farkle help`.",
    Why.NO_GAME: "No game is running in this channel. Start one with `/farkle start`.",
    Why.NO_SUCH_GAME: "This server has no game {game}. A game's number is at the foot of its board.",
    Why.NONE_FINISHED: "No game has finished in this channel yet. Give a game's number, from the foot of its board.",
    Why.UNKNOWN_BUTTON: "The bot does not know that button. `/farkle board` shows this channel's game.",
    Why.OLD_BOARD: "That is an old board, so nothing changed. The game is here: {link}",
    Why.CALLED_OFF: "This game was called off. {reason}",
    # Starting one
    Why.WRONG_CHANNEL: "This server plays Farkle in {channels}.",
    Why.RULES_LOCKED: "This server's rules are locked: {rules}. Try again without `rules`, `target` and `opening`.",
    Why.BOT_LACKS: "The bot needs {permissions} in this channel to run a game. Ask an admin to allow that.",
    Why.THREAD_LOCKED: "This thread is locked, so buttons would not work in it. Unlock it, or play elsewhere.",
    Why.THREAD_PRIVATE: "The bot is not in this private thread, so it could not tell people their turns. "
    "Mention <@{bot}> in a message here to add it, and try again.",
    Why.LOBBY_OPEN: "A lobby is already open in this channel: {link}" + _ANOTHER,
    Why.GAME_RUNNING: "A game is already running in this channel: {link}" + _ANOTHER,
    Why.NOT_YOUR_REMATCH: "A rematch is for this game's players. Open your own with `/farkle start`.",
    Why.ALREADY_SEATED: "You are already in this game.",
    Why.NOT_IN_LOBBY: "You are not in this game. Press Join to take a seat.",
    Why.NO_COMPUTER: "There is no computer or guest left to remove.",
    Why.NOT_HOST: "Only the host, marked 👑, can do that.",
    Why.ALREADY_BEGUN: "This game has already begun.",
    Why.LOBBY_CLOSED: "This lobby has closed. Open another with `/farkle start`.",
    Why.TABLE_FULL: f"All {MAX_SEATS} seats are taken. Start another game in a different channel or thread.",
    Why.SEATS_KEPT: "The free seats are kept for people who were invited. One comes free if they press Leave.",
    # Playing
    Why.NOT_BEGUN: "This game has not begun yet.",
    Why.GAME_OVER: "This game is over. Start another with `/farkle start`.",
    Why.NOT_SEATED: "You are not in this game. Start your own with `/farkle start` in another channel.",
    Why.HAS_LEFT: "You have left this game.",
    Why.WAS_TAKEN_OUT: "A moderator or the organiser removed you from this game.",
    Why.OLD_ROLL: "That button was for an earlier roll, so it did nothing. The board shows the latest.",
    Why.NOT_YOUR_TURN: "It is not your turn yet.",
    Why.TOO_FAST: "Those dice had only just landed, so that tap did nothing. Look, then press again.",
    Why.CANNOT_SCORE: "That die cannot score.",
    Why.ROLL_FIRST: "A turn opens with Roll.",
    # Coming and going
    Why.YOU_ARE_AWAY: "A computer is holding your seat. Press **Back** to play again.",
    Why.NOT_AWAY: "You are not away. That button is for whoever is.",
    Why.NOT_YOUR_OFFER: "That button is for the player who is up. To step away yourself, press **Leave**.",
    Why.NO_AWAY_IN_TOURNAMENTS: "A computer cannot hold a seat in a tournament.",
    Why.NOBODY_WAITS: "Nobody else is waiting for you, so take as long as you like.",
    Why.ALREADY_ASKED: "You have already asked. Any player can let you in.",
    Why.TOO_MANY_ASKING: f"{MAX_SEATS} people are already asking for a seat. Wait for the next game.",
    Why.NOT_ASKING: "That person is no longer asking for a seat.",
    Why.TOO_LATE: "This game takes no late seats now. They end with the final round.",
    Why.ONE_PHONE: "This game is for one person and their guests. Start another in a different channel or thread.",
    Why.INVITED_YOURSELF: "You already have a seat. Leave yourself out of `with`.",
    Why.INVITED_A_BOT: "**{name}** is a bot. For a computer player, use `computers`.",
    Why.TOO_MANY_INVITED: "The table has room for {room} more. Invite fewer people, or fewer computers.",
    Why.NOT_MENTIONS: "`with` takes people, not roles or text. Type @ and pick each one from the list.",
    Why.GUEST_NEEDS_A_NAME: "A guest needs a name that can be seen. Press **Add guest** again.",
    Why.GUESTS_OR_FRIENDS: "Guests are for a table with one person, and here others have joined or are invited.",
    Why.TOO_MANY_GUESTS: "One phone takes {limit} guests at most.",
    Why.PACE_LOCKED: "This server's rules are locked, and its timer with them. Try again without `pace`.",
    # Stopping and moderating
    Why.NEEDS_A_WINNER: "A tournament game needs a winner. `/farkle leave` resigns it.",
    Why.NOT_YOURS_TO_STOP: "Only its players, or a moderator with Manage Messages, can stop a game.",
    Why.NO_VOTE: "A late seat has no say in stopping the game. `/farkle leave` takes you out of it.",
    Why.ALREADY_VOTED: "You have already asked to stop. The others must agree; `/farkle leave` resigns.",
    Why.VOTE_LAPSED: "That request has lapsed, because play went on. `/farkle stop` asks again.",
    Why.YOU_LACK: "You need the {permissions} permission to do that.",
    Why.OWN_GAME: "You cannot do that in a game that you are playing. Ask another moderator.",
    Why.COMPUTER_IS_UP: "A computer is up, and it will be done in a moment.",
    Why.NOBODY_PLAYING: "That is nobody who is playing in this channel's game. Name one of its players.",
    Why.NO_RESULT: "Game {game} has no result.",
    Why.OWN_LOSS: "You cannot void a game that you lost. Ask another moderator.",
    Why.ALREADY_VOID: "Game {game} is already void, so nothing changed. To void another, give its number as `game`.",
    Why.NOT_VOID: "Game {game} is not void, so nothing changed.",
    Why.OWN_CASE: "You cannot undo that in your own favour. Ask another moderator.",
    Why.GAME_OR_MEMBER: "Give `game` or `member`, but not both.",
    Why.NO_SUCH_PLAYER: "Nobody by that name has played here. Type part of it, and pick one of the suggestions.",
    Why.WHICH_PLAYER: "That fits {people} people. Pick one of the suggestions, or give their user id.",
    Why.ALREADY_OFF_BOARDS: "**{name}** is already off the boards.",
    Why.ALREADY_ON_BOARDS: "**{name}** is already on the boards.",
    Why.OFF_BOARDS: "A moderator has taken **{name}** off this server's boards.",
    # The coach
    Why.HINTS_OFF: "Hints are off in this game.",
    Why.NOT_OVER: "Game {game} is not over yet. Its review and its record open when it ends.",
    Why.SEALED: "Others may still play these dice, so the review and the record open {until}.",
    Why.NO_DICE: "No dice were thrown in game {game}, so it has no review and no record.",
    Why.UNSOLVABLE: "The coach could not solve these rules; the bot's log says why. Try again in ten minutes.",
    Why.TOO_MANY_REQUESTS: "Each person can wait for {limit} hints, reviews, charts or files at once. "
    "Ask when one has come.",
    Why.TOO_BUSY: "The bot has many hints, reviews and files to make just now. Please ask again in a few minutes.",
    # The daily run and the leaderboards
    Why.NO_SUCH_DAY: "This server has no record of that day. `/farkle daily` shows today's challenge.",
    Why.NO_RUN: "You have no result for that day. `/farkle daily` shows today's challenge.",
    Why.ALREADY_SHARED: "You have already shared that run.",
    Why.NO_GAMES_YET: "**{name}** has not finished a game here yet, practice aside. `/farkle start` opens one.",
    Why.PERIOD_OR_SEASON: "Give `period` or `season`, but not both.",
    Why.NO_SUCH_SEASON: "There is no season {asked} here. This server is in season {season}.",
    Why.SEASON_BEGUN: "Season {season} has already begun, so nothing changed.",
    Why.TOO_MANY_SEASONS: f"A server can have {MAX_SEASONS:,} seasons at most.",
    Why.NOTHING_TO_EXPORT: "There is nothing to export: no ranked game has finished in that period.",
    Why.EXPORT_TOO_BIG: "Those standings are too big a file for Discord. Choose a shorter period.",
    # Tournaments
    Why.NO_SUCH_TOURNAMENT: "That tournament is no longer on record. `/farkle tournament` opens a new one.",
    Why.TOURNAMENT_OPEN: "This channel already has a tournament, and its rules are set: {link}\n"
    "Its organiser can cancel it under **Organise**. For another, use a different channel.",
    Why.TOURNAMENT_FULL: f"This tournament is full: it takes {MOST_PLAYERS} players.",
    Why.TOURNAMENT_BEGUN: "This tournament has already begun.",
    Why.TOURNAMENT_OVER: "This tournament is over. `/farkle tournament` opens a new one.",
    Why.TOO_FEW: f"A tournament needs {FEWEST_PLAYERS} players, and this one has {{players}}. "
    "Wait for more to join, or use `/farkle start` for a single game.",
    Why.TABLE_SIZE: f"A table seats {TABLE_SIZES[0]} to {TABLE_SIZES[-1]}.",
    Why.ALREADY_ENTERED: "You are already signed up. You will be pinged when your table is ready.",
    Why.NOT_ENTERED: "You are not signed up. Press Join to play.",
    Why.WAS_REMOVED: "You were removed from this tournament, so you cannot join it again.",
    Why.NOT_A_CONTENDER: "Only someone who is still in this tournament can be taken out of it.",
    Why.NOT_ORGANISER: "Only the organiser, **{name}**, or a moderator with Manage Messages can do that.",
    Why.OWN_TABLE: "You cannot remove an opponent who is playing at your own table. Ask a moderator who is not at it.",
    # Settings, erasing and storage
    Why.FORM_TOO_SLOW: "The bot was too slow to open that form. Please press the button again.",
    Why.PANEL_EXPIRED: "This panel has expired, so nothing changed. Open a new one with `/farkle settings`.",
    Why.EDITED_MEANWHILE: "Someone else changed the settings meanwhile, so yours were not saved.",
    Why.ERASE_AFTER_DAY: "You have seen today's daily dice, so nothing was erased. Try again once the day closes.",
    Why.ERASE_AFTER_TOURNAMENT: "You are in a tournament, so nothing was erased. "
    "Leave it, or let it end, and try again.",
    Why.ERASE_AFTER_GAME: "A game of yours in <#{channel}> has not ended, so nothing was erased. Try once it has.",
    Why.DATABASE_BUSY: "Nothing changed, because the bot's database is busy." + _RETRY,
    Why.DISK_FULL: "Nothing changed, because the bot's disk is full." + _RETRY,
    Why.DISK_BROKEN: "Nothing changed, because the bot cannot use its disk." + _RETRY,
    Why.READ_ONLY: "Nothing changed, because the bot's database is read-only." + _RETRY,
}


def explain(refusal: Refusal) -> str:
    """The engine, which works without the bot, words its own."""
    if not isinstance(refusal, Refused):
        return str(refusal)
    return WORDS[refusal.why].format_map({name: _FACTS.get(name, str)(fact) for name, fact in refusal.facts.items()})
