"""The race: a line for each seat, with its bar, its score and its name.

It stands outside the message's frame, where the narrowest phone has 232 pixels for a line rather than 195.
"""

from collections.abc import Sequence
from typing import NamedTuple

from farkle_bot.engine.game import Game
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import Caveat, Match
from farkle_bot.model.race import Lane, Race
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.fit import BADGE_WIDTH, badges, short_names
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.language import cached_per_language, number, say
from farkle_bot.ui.names import LEVELS, computer_name
from farkle_bot.ui.text import lines

RACE_NAME_WIDTH = 80
_SMALL_TABLE = 4
_LONG_BAR, _SHORT_BAR = 4, 3
_CAVEATS = {
    Caveat.SOLVING: Phrase("{name} is still solving these rules, and plays as Hard until then."),
    Caveat.UNSOLVABLE: Phrase("{name} could not solve these rules, and plays as Hard."),
    Caveat.ESTIMATE: Phrase("{name} plays from an estimate at this table."),
}


class Names(NamedTuple):
    """What each seat is called, ready to show."""

    in_sentences: tuple[str, ...]
    in_the_race: tuple[str, ...]
    computers: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    """These say why a Perfect computer is playing below its title."""


def names_of(match: Match, game: Game, context: RenderContext) -> Names:
    """Return the seats' names. In the race a computer's has its level, and a person's has badges while it runs."""
    called = short_names(match, context)
    labels = list(short_names(match, context, RACE_NAME_WIDTH))
    notes: list[str] = []
    for seat, player in enumerate(match.players):
        if player.level:
            labels[seat] = f"{computer_name(player.name, player.level)} _{say(LEVELS[player.level])}_"
            if not notes and (caveat := context.caveat(player.level, game)):
                notes.append("-# " + say(_CAVEATS[caveat], name=called[seat]))
        elif match.is_open and (worn := badges(match, seat)):
            labels[seat] = short_names(match, context, RACE_NAME_WIDTH - BADGE_WIDTH * len(worn))[seat] + worn
    computers = tuple(seat for seat, player in enumerate(match.players) if player.level)
    return Names(called, tuple(labels), computers, tuple(notes))


@cached_per_language
def running_race(race: Race, names: Names, faces: Faces) -> str:
    marks = {lane.seat: _marks(lane) for lane in race.lanes}
    return lines(_lanes(race, names, faces, marks), _lead(race, names), _farkles_in_a_row(race, names), *names.notes)


def finished_race(race: Race, names: Names, faces: Faces, winners: Sequence[int]) -> str:
    race = race._replace(lanes=tuple(lane._replace(is_up=False) for lane in race.lanes))  # It may have been called off.
    return _lanes(race, names, faces, dict.fromkeys(winners, "🏆"))


def _marks(lane: Lane) -> str:
    crown = "👑" if lane.leads else ""
    if lane.is_away:
        return f"{crown}💤"
    return f"{crown}👉" if lane.is_up else crown


def _lanes(race: Race, names: Names, faces: Faces, marks: dict[int, str]) -> str:
    length = _LONG_BAR if len(race.lanes) <= _SMALL_TABLE else _SHORT_BAR
    widest = number(max(lane.score for lane in race.lanes))
    return "\n".join(
        f"{faces.bar(lane.seat, lane.progress, length)} {_indent(number(lane.score), widest)}"
        + _label(lane, names, marks.get(lane.seat, ""))
        for lane in race.lanes
    )


def _indent(score: str, widest: str) -> str:
    """Return blanks as wide as the digits and separators that this score lacks, so that the scores line up."""
    lacking = widest[: len(widest) - len(score)]
    return "".join("\N{FIGURE SPACE}" if each.isdigit() else "\N{PUNCTUATION SPACE}" for each in lacking)


def _label(lane: Lane, names: Names, marks: str) -> str:
    # Something always stands between the score and the name, which may begin with a digit.
    between = marks or ("🤖" if lane.seat in names.computers else "·")
    label = f"{number(lane.score)} {between} {names.in_the_race[lane.seat]}"
    if lane.is_out:
        return f"~~{label}~~"
    return f"**{label}**" if lane.is_up else label


def _lead(race: Race, names: Names) -> str:
    leaders = [names.in_sentences[seat] for seat in race.leaders]
    if len(leaders) == 1:
        return "-# " + say("{name} leads by {points}", name=leaders[0], points=race.margin)
    return "-# " + say("{names} share the lead", names=leaders) if leaders else ""


def _farkles_in_a_row(race: Race, names: Names) -> str:
    counts = [
        say("{farkles} for {name}", farkles=lane.farkles, name=names.in_sentences[lane.seat])
        for lane in race.lanes
        if lane.farkles and not lane.is_out
    ]
    return "-# " + say("💥 Farkles in a row: {counts}", counts=counts) if counts else ""
