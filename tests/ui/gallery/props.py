"""The people, rules and matches that the screens are drawn from."""

from dataclasses import replace
from datetime import date, time
from types import SimpleNamespace

import discord

from farkle_bot.ai.levels import Level
from farkle_bot.engine.fields import AllAlike
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import COMBINATIONS, Scoring
from farkle_bot.model import lobby
from farkle_bot.model.location import Location, Reach
from farkle_bot.model.match import Kind, Match, Player, Status
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.nights import Night, Repeat
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Format
from farkle_bot.ui.faces import EMOJI_NAMES, Faces
from farkle_bot.ui.game.context import RenderContext
from tests.ui.states import BIG_ID, WORDY

MANY = 999_999
NAMES = [f"{'_Ж' * 15}_{letter}" for letter in "БГДЗИЛПФЦЧШ"]
PEOPLE = tuple(Player(BIG_ID - seat, name) for seat, name in enumerate(NAMES[:8]))
HOST = PEOPLE[0]
GENEROUS = replace(WORDY, scoring=Scoring(**{name: limit.high for name, limit in COMBINATIONS.items()}), target=20_000)
ROUNDS = replace(WORDY, rounds=30, opening=5_000)
WORLDLY = GENEROUS.with_values(
    {"dice": 5, "confirm": True, "all_alike_wins": AllAlike.ONES, "final_round": True, "open_final_round": True}
    | dict.fromkeys(("full_house", "four_of_a_kind"), Times(1, plus=5_000))
)
EXACT = replace(PRESETS["cinq mille"], target=20_000)
FACES = Faces({name: discord.PartialEmoji(name=name, id=BIG_ID) for name in EMOJI_NAMES})
CONTEXT = RenderContext(Moment(0, 0), FACES, lambda level, game: None)
APPLICATION = SimpleNamespace(
    id=BIG_ID, privacy_policy_url="", terms_of_service_url="https://example.com", team=None, owner=HOST
)
INTERACTION = SimpleNamespace(
    application_id=BIG_ID,
    channel=None,
    app_permissions=discord.Permissions.none(),
    guild=SimpleNamespace(unavailable=False, get_channel=lambda key: key % 2, get_role=lambda key: key % 2),
)


def changed(match, **changes):
    """Sets each field in whichever of the match's parts has it. A run is made private, as the bot makes it."""
    if changes.get("kind") in (Kind.DAILY, Kind.SPRINT):
        changes["reach"] = Reach.PRIVATE
    for name in ("setup", "seating", "dice", "timer", "highlights", "location"):
        part = getattr(match, name)
        own = {field: changes.pop(field) for field in part.__struct_fields__ if field in changes}
        match = match.but(**{name: part.but(**own)})
    return match.but(**changes)


def night_in(language):
    when = {"repeat": Repeat.WEEKLY, "first_on": date(1970, 1, 1), "at": time(20)}
    return Night(guild_id=1, channel_id=BIG_ID, format=Format.KNOCKOUT, rules=None, language=language, **when)


def match_in(language, players=PEOPLE, rules=GENEROUS, **changes):
    match = Match(
        id=MANY,
        rules=rules,
        players=players,
        location=Location(guild_id=BIG_ID, channel_id=BIG_ID),
        dice=DiceSource(seed=bytes(32)),
    )
    return changed(match, language=language, seconds=7 * 86_400 - 1, **changes)


def playing(match, seat=None, **game):
    seat = seat or Seat(score=MANY, opened=True, turns=29, farkles=2)
    begun = Game(match.rules, tuple(replace(seat, computer=bool(each.level)) for each in match.players), 0)
    return match.but(status=Status.PLAYING, game=replace(begun, **game), thrown=True)


def ended(match, winners=(0,), **changes):
    return changed(match, status=Status.FINISHED, game=replace(match.game, winners=winners), **changes)


def with_guests(match, *owners):
    """Makes guests of the last seats, each brought by one of `owners`."""
    people, guests = match.players[: -len(owners)], match.players[-len(owners) :]
    guests = (Player(None, guest.name, brought_by=owner) for guest, owner in zip(guests, owners, strict=True))
    return match.but(kind=Kind.GUESTS, players=(*people, *guests))


def computers(language):
    match = match_in(language, PEOPLE[:4])
    for level in Level:
        match = lobby.add_computer(match, level)
    return match
