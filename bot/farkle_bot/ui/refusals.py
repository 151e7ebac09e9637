"""What a person is told when nothing came of a click or a command."""

from collections.abc import Callable
from typing import Any

from farkle_bot.engine.errors import Refusal
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.league.brackets import TABLE_SIZES
from farkle_bot.model.nights import FURTHEST_DAYS, MOST_NIGHTS
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import MAX_SEASONS
from farkle_bot.ui.game.result import REASONS
from farkle_bot.ui.language import listing, say
from farkle_bot.ui.names import escape
from farkle_bot.ui.permissions import invite_link, permission_names
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.settings.zones import zone_name
from farkle_bot.ui.text import appointment, board_link, countdown, lines

DISCORD_FAILED = Phrase("Discord did not take the bot's answer. Please try again.")
BOT_FAILED = Phrase("Something went wrong in the bot. The game is safe at its last move; please try again.")
ANSWER_FOLLOWS = Phrase("Here it comes. ⬇️")
STILL_OPEN = Phrase("This is the game that you have open here. To start another, end it with `/farkle leave`.")
BOARD_FOLLOWS = Phrase("Discord did not take the board at once. It will follow in a moment.")

_RETRY = Phrase("Try again in a moment, or tell whoever hosts the bot.")
_ADVICE = dict.fromkeys((Why.DATABASE_BUSY, Why.DISK_FULL, Why.DISK_BROKEN, Why.READ_ONLY), _RETRY)
_FORMAT_FACT: dict[str, Callable[[Any], str]] = {
    "bot": "<@{}>".format,
    "channel": "<#{}>".format,
    "game": str,
    "asked": str,
    "season": str,
    "channels": lambda channels: listing([f"<#{channel}>" for channel in channels]),
    "invite": invite_link,
    "link": board_link,
    "moment": appointment,
    "name": escape,
    "names": lambda names: listing([f"**{escape(name)}**" for name in names]),
    "permissions": permission_names,
    "powers": lambda names: ", ".join(f"`{name}`" for name in names),
    "reason": REASONS.__getitem__,
    "role": "<@&{}>".format,
    "rules": summary,
    "until": countdown,
    "zone": zone_name,
}
WORDS = {
    # Finding a game
    Why.NEEDS_A_SERVER: Phrase(
        "That needs a server that has the bot. Someone with Manage Server can add it here: <{invite}>"
    ),
    Why.UNKNOWN_COMMAND: Phrase("That command is left over from an earlier bot, and does nothing. Try `/farkle help`."),
    Why.NO_GAME: Phrase("No game is running in this channel. Start one with `/farkle start`."),
    Why.NO_SUCH_GAME: Phrase("There is no game {game} here. A game's number is in the small print of its board."),
    Why.NONE_FINISHED: Phrase(
        "No game has finished in this channel yet. Give a game's number, from the small print of its board."
    ),
    Why.UNKNOWN_BUTTON: Phrase("That button is no longer in use. `/farkle board` shows this channel's game."),
    Why.OLD_BOARD: Phrase("That is an old board, so nothing changed. The game is here: {link}"),
    Why.PRIVATE_GAME: Phrase("That game is private to its player. `/farkle start` opens your own."),
    Why.ANSWERS_HIDDEN: Phrase(
        "This server hides the bot's answers to you from the others, so the board stays here: {link}"
    ),
    Why.CALLED_OFF: Phrase("This game was called off. {reason}"),
    # Starting one
    Why.WRONG_CHANNEL: Phrase("This server plays Farkle in {channels}."),
    Why.RULES_LOCKED: Phrase(
        "This server's rules are locked: {rules}. Try again without `rules`, `target` and `opening`."
    ),
    Why.BOT_LACKS: Phrase("The bot needs {permissions} in this channel to run a game. Ask an admin to allow that."),
    Why.THREAD_LOCKED: Phrase("This thread is locked, so buttons would not work in it. Unlock it, or play elsewhere."),
    Why.THREAD_PRIVATE: Phrase(
        "The bot is not in this private thread, so it could not tell people their turns. "
        "Mention {bot} in a message here to add it, and try again."
    ),
    Why.LOBBY_OPEN: Phrase("A lobby is already open in this channel: {link}"),
    Why.GAME_RUNNING: Phrase("A game is already running in this channel: {link}"),
    Why.NOT_YOUR_REMATCH: Phrase("A rematch is for this game's players. Open your own with `/farkle start`."),
    Why.ALREADY_SEATED: Phrase("You are already in this game."),
    Why.NOT_IN_LOBBY: Phrase("You are not in this game. Press Join to take a seat."),
    Why.NO_COMPUTER: Phrase("There is no computer left to remove."),
    Why.NOT_HOST: Phrase("Only the host can do that."),
    Why.ALREADY_BEGUN: Phrase("This game has already begun."),
    Why.LOBBY_CLOSED: Phrase("This lobby has closed. Open another with `/farkle start`."),
    Why.TABLE_FULL: Phrase(
        "All {n} seats are taken. Start another game in a different channel or thread.", n=MAX_SEATS
    ),
    Why.NO_FREE_SEAT: Phrase(
        "The table has only {n} seats. One comes free if a player, guest or computer goes.", n=MAX_SEATS
    ),
    Why.SEATS_KEPT: Phrase("The free seats are kept for people who were invited. One comes free if they press Leave."),
    # Playing
    Why.NOT_BEGUN: Phrase("This game has not begun yet."),
    Why.GAME_OVER: Phrase("This game is over. Start another with `/farkle start`."),
    Why.NOT_SEATED: Phrase("You are not in this game."),
    Why.HAS_LEFT: Phrase("You have left this game."),
    Why.WAS_TAKEN_OUT: Phrase("A moderator or the organiser removed you from this game."),
    Why.OLD_ROLL: Phrase("That button was for an earlier roll, so it did nothing. The board shows the latest."),
    Why.NOT_YOUR_TURN: Phrase("It is not your turn yet."),
    Why.TOO_FAST: Phrase("Those dice had only just landed, so that tap did nothing. Look, then press again."),
    Why.SELECTION_CHANGED: Phrase(
        "The selected dice had changed since that button was drawn, so it did nothing. Look, then press again."
    ),
    Why.CANNOT_SCORE: Phrase("That die cannot score."),
    # Coming and going
    Why.YOU_ARE_AWAY: Phrase("A computer is holding your seat. Press **Back** to play again."),
    Why.NOT_AWAY: Phrase("You are not away. That button is for whoever is."),
    Why.NOT_YOUR_OFFER: Phrase("That button is for the player who is up. To step away yourself, press **More**."),
    Why.NO_AWAY_IN_TOURNAMENTS: Phrase("A computer cannot hold a seat in a tournament."),
    Why.NOBODY_WAITS: Phrase("Nobody else is waiting for you, so take as long as you like."),
    Why.ALREADY_ASKED: Phrase("You have already asked. Any player can let you in."),
    Why.TOO_MANY_ASKING: Phrase("{n} people are already asking for a seat. Wait for the next game.", n=MAX_SEATS),
    Why.NOT_ASKING: Phrase("That person is no longer asking for a seat."),
    Why.FRIENDS_TABLE_OPEN: Phrase("This game takes no late seat while the channel has a table for friends: {link}"),
    Why.TOO_LATE: Phrase("This game takes no late seats now. They end with the final round."),
    Why.INVITED_YOURSELF: Phrase("You already have a seat. Leave yourself out of `with`."),
    Why.INVITED_A_BOT: Phrase("**{name}** is a bot. For a computer player, use `computers`."),
    Why.TOO_MANY_INVITED: Phrase("The table has room for {n} more. Invite fewer people, or fewer computers."),
    Why.NOT_MENTIONS: Phrase("`with` takes people, not roles or text. Type @ and pick each one from the list."),
    Why.GUEST_NEEDS_A_NAME: Phrase("A guest needs a name that can be seen. Press **Add guest** again."),
    Why.GUESTS_NAME_TAKEN: Phrase("Two players would be called **{name}**. Add your guest again with another name."),
    Why.TOO_MANY_GUESTS: Phrase(
        "There is room for only {n} more guest, so none was added.",
        "There is room for only {n} more guests, so none was added.",
    ),
    Why.GUEST_GONE: Phrase("That guest has already left."),
    Why.NOT_YOUR_GUEST: Phrase("Only the host, or the person who brought that guest, can remove them."),
    Why.NOW_UNRANKED: Phrase("A guest has just joined, so this game is not ranked. Press **Start** again to play it."),
    Why.PACE_LOCKED: Phrase("This server's rules are locked, and its timer with them. Try again without `pace`."),
    # Stopping and moderating
    Why.NEEDS_A_WINNER: Phrase("A tournament game needs a winner. `/farkle leave` resigns it."),
    Why.NOT_YOURS_TO_STOP: Phrase("Only its players, or a moderator with Manage Messages, can stop a game."),
    Why.NO_VOTE: Phrase("A late seat has no say in stopping the game. `/farkle leave` takes you out of it."),
    Why.ALREADY_VOTED: Phrase("You have already asked to stop. The others must agree; `/farkle leave` resigns."),
    Why.VOTE_LAPSED: Phrase("That request has lapsed, because play went on. `/farkle stop` asks again."),
    Why.YOU_LACK: Phrase("You need the {permissions} permission to do that."),
    Why.OWN_GAME: Phrase("You cannot do that in a game of your own. Ask another moderator."),
    Why.COMPUTER_IS_UP: Phrase("A computer is up, and it will be done in a moment."),
    Why.NOBODY_PLAYING: Phrase("That is nobody who is playing in this channel's game. Name one of its players."),
    Why.NO_RESULT: Phrase("Game {game} has no result."),
    Why.OWN_DAY: Phrase("You have a run in that daily challenge, so you cannot judge it. Ask another moderator."),
    Why.OWN_TITLE: Phrase("Your own title depends on that tournament, so you cannot judge it. Ask another moderator."),
    Why.MAY_BE_OWN: Phrase(
        "You erased your data lately, and an erased person played in that, so you cannot judge it. "
        "Ask another moderator."
    ),
    Why.ALREADY_VOID: Phrase(
        "Game {game} is already void, so nothing changed. To void another, give its number as `game`."
    ),
    Why.NOT_VOID: Phrase("Game {game} is not void, so nothing changed."),
    Why.OWN_CASE: Phrase("You cannot undo that in your own favour. Ask another moderator."),
    Why.GAME_OR_MEMBER: Phrase("Give `game` or `member`, but not both."),
    Why.NO_SUCH_PLAYER: Phrase(
        "Nobody by that name has played here. Type part of it, and pick one of the suggestions."
    ),
    Why.WHICH_PLAYER: Phrase("That fits {n} people. Pick one of the suggestions, or give their user id."),
    Why.ALREADY_OFF_BOARDS: Phrase("**{name}** is already off the boards."),
    Why.ALREADY_ON_BOARDS: Phrase("**{name}** is already on the boards."),
    Why.OFF_BOARDS: Phrase("A moderator has taken **{name}** off this server's boards."),
    # The coach
    Why.HINTS_OFF: Phrase("Hints are off in this game."),
    Why.NOT_OVER: Phrase("Game {game} is not over yet. Its review and its record open when it ends."),
    Why.SEALED: Phrase("Others may still play these dice, so the review and the record open {until}."),
    Why.NO_DICE: Phrase("No dice were thrown in game {game}, so it has no review and no record."),
    Why.DRILL_ANSWERED: Phrase("You have already answered this drill. `/farkle coach` has others."),
    Why.DRILL_GONE: Phrase("That drill is no longer kept. `/farkle coach` has others."),
    Why.UNSOLVABLE: Phrase("The coach could not solve these rules; the bot's log says why. Try again in ten minutes."),
    Why.TOO_MANY_REQUESTS: Phrase(
        "Each person can wait for {n} hints, reviews, charts or files at once. Ask when one has come."
    ),
    Why.TOO_BUSY: Phrase(
        "The bot has many hints, reviews and files to make just now. Please ask again in a few minutes."
    ),
    # The score pad
    Why.PAD_TOO_FEW: Phrase("A score pad needs at least two players. Put commas between their names."),
    Why.PAD_TOO_MANY: Phrase("That is {n} players, and a score pad takes {most}. Play in teams, or open two pads."),
    Why.PAD_NAME_TWICE: Phrase("**{name}** is there twice. Leave one out, or add an initial to tell them apart."),
    Why.PAD_ROLE: Phrase("A score pad takes people, not roles. Type each name, or type @ and pick the person."),
    Why.PAD_BOT: Phrase("**{name}** is a bot, and cannot roll real dice. Leave it out."),
    Why.NOT_YOUR_PAD: Phrase("This score pad is kept by {names}. Open your own with `/farkle scorepad`."),
    Why.PAD_CHANGED: Phrase("The score pad had changed, so that did nothing. Look, then press again."),
    Why.NOTHING_TO_UNDO: Phrase("Nothing has been entered yet, so there is nothing to undo."),
    Why.PAD_FULL: Phrase("This score pad is full: it takes {n} moves. Open another with `/farkle scorepad`."),
    Why.PAD_GONE: Phrase(
        "This score pad was erased with its owner's or its server's data. Open another with `/farkle scorepad`."
    ),
    # The daily run and the leaderboards
    Why.RUN_WAS_LOST: Phrase("You had today's run, but it was erased or lost. Play again once the day closes."),
    Why.NO_SUCH_DAY: Phrase("This server has no record of that day. `/farkle daily` shows today's challenge."),
    Why.NO_RUN: Phrase("You have no result for that day. `/farkle daily` shows today's challenge."),
    Why.ALREADY_SHARED: Phrase("You have already shared that result."),
    Why.NO_GAMES_YET: Phrase("**{name}** has not finished a game here yet, practice aside. `/farkle start` opens one."),
    Why.ONLY_OWN_STATS: Phrase("Outside a server you can see only your own record. Try again without `player`."),
    Why.PERIOD_OR_SEASON: Phrase("Give `period` or `season`, but not both."),
    Why.NO_SUCH_SEASON: Phrase("There is no season {asked} here. This server is in season {season}."),
    Why.SEASON_BEGUN: Phrase("Season {season} has already begun, so nothing changed."),
    Why.TOO_MANY_SEASONS: Phrase("A server can have {n} seasons at most.", n=MAX_SEASONS),
    Why.NOTHING_TO_EXPORT: Phrase("There is nothing to export: no ranked game has finished in that period."),
    Why.EXPORT_TOO_BIG: Phrase("Those standings are too big a file for Discord. Choose a shorter period."),
    # Tournaments
    Why.NO_SUCH_TOURNAMENT: Phrase("That tournament is no longer on record. `/farkle tournament` opens a new one."),
    Why.TOURNAMENT_OPEN: Phrase(
        "This channel already has a tournament, and its rules are set: {link}\n"
        "Its organiser can cancel it under **Organise**. For another, use a different channel."
    ),
    Why.TOURNAMENT_FULL: Phrase("This tournament is full: it takes {n} players."),
    Why.TOURNAMENT_BEGUN: Phrase("This tournament has already begun."),
    Why.TOURNAMENT_OVER: Phrase("This tournament is over. `/farkle tournament` opens a new one."),
    Why.TOO_FEW: Phrase(
        "A tournament needs {n} players, and this one has {players}. "
        "Wait for more to join, or use `/farkle start` for a single game.",
    ),
    Why.TABLE_SIZE: Phrase("A table seats {least} to {most}.", least=TABLE_SIZES[0], most=TABLE_SIZES[-1]),
    Why.ALREADY_ENTERED: Phrase("You are already signed up. You will be pinged when your table is ready."),
    Why.NOT_ENTERED: Phrase("You are not signed up. Press Join to play."),
    Why.WAS_REMOVED: Phrase("You are out of this tournament, and cannot join it again."),
    Why.NOT_A_CONTENDER: Phrase("Only someone who is still in this tournament can be taken out of it."),
    Why.NOT_ORGANISER: Phrase("Only the organiser, **{name}**, or a moderator with Manage Messages can do that."),
    Why.OWN_TOURNAMENT: Phrase(
        "You are a player in this tournament, so you cannot judge it. Ask a moderator who is not."
    ),
    Why.WAS_A_JUDGE: Phrase("You have moderated this sprint, so you cannot play in it."),
    Why.SPRINT_HAS_NO_TARGET: Phrase("A sprint has a set number of turns, and no target. Try again without `target`."),
    # Open tables
    Why.OPEN_TABLE_HERE: Phrase("This channel already has an open table: {link}\nJoin that, or use another channel."),
    Why.OPEN_TABLE_FULL: Phrase("{n} people are in, and that is all that an open table takes."),
    Why.OPEN_TABLE_BEGUN: Phrase("The open table has begun. To leave your game, use `/farkle leave` where it is."),
    Why.OPEN_TABLE_OVER: Phrase("This open table is over. `/farkle start` opens a game at any time."),
    Why.ALREADY_IN: Phrase("You are already in. You will be called when your table is ready."),
    Why.NOT_IN: Phrase("You were not in, so nothing changed."),
    Why.NOT_YOUR_TABLE: Phrase("Only **{name}**, who opened this table, or a moderator can do that."),
    Why.NO_SEAT_YET: Phrase("No seat is free just now. Press again when a game has ended."),
    Why.REQUEST_NOT_POSTED: Phrase("The bot could not post your request at that table. Ask on its board: {link}"),
    # Set times and game nights
    Why.REPEAT_NEEDS_A_TIME: Phrase(
        "`repeat` needs `at`, such as **friday 20:00**. `/farkle settings` lists the game nights."
    ),
    Why.STARTS_BY_ITSELF: Phrase(
        "It starts by itself, as announced: {moment}. To play sooner, cancel it and open one without `at`."
    ),
    Why.NIGHT_IN_THREAD: Phrase("A thread may be archived between two game nights. Set it up in a channel."),
    Why.NIGHT_TAKEN: Phrase(
        "That channel already has a game night within an hour of that. Choose another time or channel."
    ),
    Why.TOO_MANY_NIGHTS: Phrase("A server can have {n} game nights. Cancel one in `/farkle settings`.", n=MOST_NIGHTS),
    Why.NIGHT_CHANGED: Phrase("The first night is no longer the one that was shown. Check it, and add it again."),
    Why.CHOOSE_A_CHANNEL: Phrase("That channel is gone, or takes no messages. Choose another."),
    Why.NOT_YOUR_CHANNEL: Phrase("You cannot write or use commands in {channel} yourself. Choose another channel."),
    Why.TIME_CLOCKS_CHANGE: Phrase(
        "The clocks change then, so that time comes twice or not at all. Choose another hour."
    ),
    Why.TIME_PAST: Phrase("That time has passed: {moment}. This server's time zone is {zone}."),
    Why.TIME_TOO_FAR: Phrase("That is more than {n} days away: {moment}. Choose a nearer time.", n=FURTHEST_DAYS),
    # Channels and roles
    Why.CHANNEL_DELETED: Phrase("Its channel was deleted."),
    Why.CANNOT_POST: Phrase("The bot cannot post in {channel}. It needs **View Channel** and **Send Messages** there."),
    Why.ROLE_DELETED: Phrase("Its role was deleted."),
    Why.ROLE_NOT_GIVEN_OUT: Phrase("That role is everyone's, or belongs to an integration. Make a role for this."),
    Why.ROLE_TOO_POWERFUL: Phrase(
        "{role} has a moderator's powers, in the server or in a channel: {powers}. "
        "Anyone can win it, so choose a role without them."
    ),
    Why.ROLE_TOO_HIGH: Phrase("{role} is not below the bot's own role. Move it down in the server's list of roles."),
    Why.NEEDS_TWO_FACTOR: Phrase(
        "This server requires two-factor login for moderation. "
        "The bot can manage roles here once its owner turns that on for their own Discord account."
    ),
    Why.TOO_MANY_ROLES: Phrase("This server has as many roles as Discord allows. Delete one, and try again."),
    Why.NOT_YOURS_TO_GIVE: Phrase(
        "You could not hand out {role} yourself: that takes **Manage Roles** and a role above it. "
        "The bot can make a role of its own instead."
    ),
    Why.NOT_YOURS_TO_PING: Phrase("You could not ping {role} yourself. Choose a role that anyone may mention."),
    Why.RECONNECTING: Phrase("The bot is reconnecting to this server, so nothing changed. Try again in a moment."),
    Why.NO_MANAGE_ROLES: Phrase("To give a role the bot needs **Manage Roles**. Allow that on the bot's own role."),
    Why.ROLE_NOT_MENTIONABLE: Phrase(
        "The bot may not ping {role}. In that role's settings, allow anyone to mention it."
    ),
    # Settings and storage
    Why.FORM_TOO_SLOW: Phrase("The bot was too slow to open that form. Please press the button again."),
    Why.PANEL_EXPIRED: Phrase("This panel has expired, so nothing changed. Open a new one with `/farkle settings`."),
    Why.EDITED_MEANWHILE: Phrase("Someone else changed the settings meanwhile, so yours were not saved."),
    Why.DATABASE_BUSY: Phrase("Nothing changed, because the bot's database is busy."),
    Why.DISK_FULL: Phrase("Nothing changed, because the bot's disk is full."),
    Why.DISK_BROKEN: Phrase("Nothing changed, because the bot cannot use its disk."),
    Why.READ_ONLY: Phrase("Nothing changed, because the bot's database is read-only."),
}


def explain(refusal: Refusal) -> str:
    """Return a refusal in words. The engine's refusals bring their own, since it works without the bot."""
    if not isinstance(refusal, Refused):
        return say(refusal.args[0])
    facts = {name: _FORMAT_FACT[name](fact) if name in _FORMAT_FACT else fact for name, fact in refusal.facts.items()}
    return lines(say(WORDS[refusal.why], **facts), say(_ADVICE.get(refusal.why, "")))
