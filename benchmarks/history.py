"""Stores finished games as the bot does, without Discord or a clock."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Resign
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.turns import apply, dice_needed
from farkle_bot.model.location import Location
from farkle_bot.model.match import Kind, Match, Player, Status
from farkle_bot.model.match_parts import DiceSource, Setup
from farkle_bot.store import games, schema
from farkle_bot.store.league import results


def connect(path: Path) -> sqlite3.Connection:
    schema.prepare(path)
    db = sqlite3.connect(path)
    db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
    return db


def random_steps(rules: Rules, players: Sequence[Player], rng: Random, resigning: float = 0) -> Iterator[Step]:
    """A whole game with everyone playing as Medium does. `resigning` is the chance of that at each move."""
    game = _start(rules, players)
    while not game.over:
        people = [seat for seat in game.playing if not players[seat].level]
        move = Resign(rng.choice(people)) if rng.random() < resigning else choose(Level.MEDIUM, game, rng)
        yield (step := Step(move, tuple(rng.randint(1, 6) for _ in range(dice_needed(game, move)))))
        game, _ = apply(game, move, step.dice)


def store_game(
    db: sqlite3.Connection,
    rules: Rules,
    players: Sequence[Player],
    steps: Iterable[Step],
    at: float,
    *,
    kind: Kind = Kind.GAME,
    guild_id: int = 1,
    channel_id: int = 1,
    hints: bool = False,
) -> Match:
    """A game that ended `at`, not yet on the leaderboards."""
    game = _start(rules, players)
    opened = Match(
        kind=kind,
        status=Status.PLAYING,
        game=game,
        setup=Setup(hints=hints),
        rules=rules,
        players=tuple(players),
        location=Location(guild_id=guild_id, channel_id=channel_id),
        dice=DiceSource(seed=bytes(32)),
    )
    match = games.insert(db, opened)
    for step in steps:
        games.append_step(db, match.id, step)
        game, _ = apply(game, step.move, step.dice)
    if not game.over:
        raise ValueError("the steps do not finish the game")
    return games.update(db, match, match.but(game=game, status=Status.FINISHED, thrown=True).with_timer(active_at=at))


def void(db: sqlite3.Connection, match: Match) -> None:
    results.strike(db, games.update(db, match, match.but(status=Status.VOID)))


def _start(rules: Rules, players: Sequence[Player]) -> Game:
    return new_game(rules, [player.level is not None for player in players])
