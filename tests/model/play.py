"""Plays a match as values, with the dice written out."""

from farkle_bot.ai.levels import Level
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import read_dice, read_move
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import actions, lobby
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.timing import Moment
from farkle_bot.model.view import board_view

FARKLE = "roll > 223346"


def seated(people=2, computers=0, **rules):
    players = tuple(Player(seat + 1, f"Person {seat}") for seat in range(people))
    match = Match(
        rules=CLASSIC.with_values(rules),
        players=players,
        location=Location(guild_id=1, channel_id=1),
        dice=DiceSource(seed=bytes(32)),
    )
    for _ in range(computers):
        match = lobby.add_computer(match, Level.MEDIUM)
    return lobby.begin(match, lambda seats: 0)


def steps(*moves):
    """Each text holds moves with commas between, and a move's dice follow a ">": "roll > 111234, bank 111"."""
    parts = (each.partition(">") for text in moves for each in text.split(","))
    return tuple(Step(read_move(move), read_dice(dice.strip())) for move, _, dice in parts)


def played(match, *moves):
    for step in steps(*moves):
        match = actions.advance(match, step)
        if len(match.game.seats) > len(match.players):
            match = match.but(players=(*match.players, Player(len(match.game.seats), "Latecomer")))
    return match


def log_of(match, *moves):
    return Log(match.rules, tuple(seat.computer for seat in match.game.seats), 0, b"", 0, steps(*moves))


def banks(points):
    """A turn of one roll that banks 100, or 200 to 600 for a triple, or 1,000."""
    roll, keep = {100: ("123346", "1"), 1_000: ("111234", "111")}.get(points) or _triple(points // 100)
    return f"roll > {roll}, bank {keep}"


def view(match):
    return board_view(match, Moment(0, 0))


def _triple(face):
    others = [str(each) for each in (2, 3, 4, 6) if each != face][:3]
    return str(face) * 3 + "".join(others), str(face) * 3
