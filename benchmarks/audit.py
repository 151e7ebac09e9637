"""Holds the database against what people saw and pressed."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection

from benchmarks.wire.party import Board
from benchmarks.wire.payloads import EPHEMERAL, Json
from farkle_bot.engine.dice import throw
from farkle_bot.engine.errors import Refusal
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Step, replay
from farkle_bot.engine.moves import Bank, Roll
from farkle_bot.league.boards import Against
from farkle_bot.model.match import Match, Status
from farkle_bot.model.standings import ALL_TIME, Query
from farkle_bot.store import games, places
from farkle_bot.store.league import leaderboards

Position = tuple[int, int]


class Witness:
    """Everything that was shown, and every Roll and Bank that was pressed."""

    def __init__(self) -> None:
        self.shown = defaultdict[int, dict[Position, set[tuple[int, ...]]]](dict)
        self.shown_finished = set[int]()
        self.pressed = set[tuple[int, Position, str]]()
        self.accepted = Counter[tuple[int, Position]]()
        self.lately = set[int]()
        """The games shown since the last kill."""
        self.shown_in = defaultdict[str, set[int]](set)
        """The games shown in each channel."""
        self.may_be_deleted = set[int]()
        """Games outside servers whose only player has pressed Erase."""
        self._logs: dict[int, tuple[Step, ...]] = {}

    def see(self, message: Json) -> None:
        if not (board := Board(message)).game:
            return
        self.lately.add(board.game)
        self.shown_in[message["channel_id"]].add(board.game)
        if board.turn:
            self.shown[board.game].setdefault(board.position, set()).add(board.dice)
        else:
            self.shown_finished.add(board.game)

    def after_kill(self, db: Connection) -> Iterator[str]:
        """Looks before the bot is back, when a lost move cannot yet have been played again."""
        for game_id in sorted(self.lately):
            yield from self._check_game(db, game_id)
        self.lately.clear()

    def at_the_end(self, db: Connection) -> Iterator[str]:
        for game_id in sorted({game_id for (game_id,) in db.execute("SELECT id FROM games")} | self.shown.keys()):
            yield from self._check_game(db, game_id)
        for (game_id, position), times in self.accepted.items():
            if times > 1:
                yield f"game {game_id}: {times} moves were accepted at {position}"
        cut_short = f"SELECT id FROM games JOIN moves ON game_id = id WHERE move = 'abandon' AND NOT {games.IS_RUN}"
        for (game_id,) in db.execute(cut_short):
            yield f"game {game_id}: the clock ended it while it was being played"
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            yield "the database is damaged"
        for table, *_ in db.execute("PRAGMA foreign_key_check"):
            yield f"a row of {table} belongs to nothing"

    def _check_game(self, db: Connection, game_id: int) -> Iterator[str]:
        match = games.load(db, game_id)
        if match is None and game_id not in self.may_be_deleted:
            yield f"game {game_id}: shown, but not stored"
        elif match and match.game:
            try:
                yield from (f"game {game_id}: {fault}" for fault in self._faults(db, match))
            except Refusal as illegal:
                yield f"game {game_id}: its log does not replay: {illegal}"

    def _faults(self, db: Connection, match: Match) -> Iterator[str]:
        log = games.load_log(db, match)
        earlier, self._logs[match.id] = self._logs.get(match.id, ()), log.steps
        if log.steps[: len(earlier)] != earlier:
            yield "its log was rewritten"
        game, rolls = log.start, {position_of(log.start): log.start.turn.roll}
        for played in replay(log):
            move, game, at = played.step.move, played.after, position_of(played.before)
            rolls[position_of(game)] = game.turn.roll
            if played.step.dice != throw(log.seed, log.anchor, played.before, move):
                yield f"the dice at {at} are not those of its seed"
            by_hand = isinstance(move, Roll | Bank) and not played.before.seat.computer
            by_hand &= played.before.current not in match.seating.stood_in
            if by_hand and (match.id, at, type(move).__name__.lower()) not in self.pressed:
                yield f"nobody pressed {move} at {at}"
        if game != match.game:
            yield "its log does not lead to its stored state"
        if match.is_open and any(
            (seat in game.playing) != (match.owner(seat) in game.playing) for seat in match.guests
        ):
            yield "a guest and their person did not leave together"
        for at, dice in self.shown[match.id].items():
            if dice != {rolls.get(at)}:
                yield f"people saw {dice} at {at}, and the log has {rolls.get(at)}"
        if match.id in self.shown_finished and match.status not in (Status.FINISHED, Status.VOID):
            yield "its result was shown, but not stored"


def leaderboard_faults(db: Connection) -> Iterator[str]:
    """Counts games and wins from the finished games, and compares them with the pages that people would be shown."""
    played, won = Counter[tuple[int, Against, int]](), Counter[tuple[int, Against, int]]()
    for (game_id,) in db.execute("SELECT id FROM games WHERE status = ? AND guild_id", (Status.FINISHED.value,)):
        match = games.load(db, game_id)
        if match and match.game and match.is_ranked:
            people = {seat: player.user_id for seat, player in enumerate(match.players) if player.user_id}
            people = {seat: user_id for seat, user_id in people.items() if seat not in match.uncounted}
            against = Against.COMPUTERS if any(player.level for player in match.players) else Against.PEOPLE
            for seat, user_id in people.items():
                played[match.location.guild_id, against, user_id] += 1
                won[match.location.guild_id, against, user_id] += (
                    match.winners == [seat] and seat not in match.seating.stood_in
                )
    listed = {}
    for (guild_id,) in db.execute("SELECT guild_id FROM servers"):
        for against in Against:
            query = Query(period=ALL_TIME, against=against)
            for number in range(leaderboards.page(db, guild_id, query, 0, time.time()).pages):
                for line in leaderboards.page(db, guild_id, replace(query, page=number), 0, time.time()).lines:
                    listed[guild_id, against, line.user_id] = (line.games, line.wins)
    for key in sorted(listed.keys() | played.keys()):
        if listed.get(key) != (played[key], won[key]):
            yield f"user {key[2]} won {won[key]} of {played[key]}, and the leaderboard has {listed.get(key)}"


def second_boards(db: Connection, messages: list[Json]) -> Iterator[tuple[Match, Board]]:
    """Yield each board with live buttons that is not its game's. Outside a server one may stand until it is pressed."""
    for message in messages:
        board = Board(message)
        if message["flags"] & EPHEMERAL or not board.is_open:
            continue
        game_id = board.game or int(board.buttons["join"][0]["custom_id"].split(":")[2])
        match = games.load(db, game_id)
        if match and match.location.guild_id and int(message["id"]) != match.location.messages.board_id:
            yield match, board


def is_spare_first_board(match: Match, board: Board) -> bool:
    """True if this is a first drawing that nobody has touched, whose id a kill took before it was saved.

    Every later board is posted as a placeholder, and gets its buttons by an edit.
    """
    was_saved = int(board.message["id"]) == match.dice.anchor
    return board.rolls == 0 and not board.message["edited_timestamp"] and not was_saved


def position_of(game: Game) -> Position:
    return game.turn_number, game.turn.rolls


def board_is_current(db: Connection, channel: str, board: Board) -> bool:
    """Whether the channel shows the state of its open game, or no open game if it has none."""
    if (match := next(iter(places.open_to(db, int(channel))), None)) is None:
        return not board.is_open
    if match.game is None:
        return board.is_lobby
    return (board.game, board.position, board.selection) == (match.id, position_of(match.game), match.selection)
