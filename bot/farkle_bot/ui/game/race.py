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
from farkle_bot.ui.language import number, remembered, say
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
    """Why a Perfect computer is playing below its title."""


def names_of(match: Match, game: Game, context: RenderContext) -> Names:
    """In the race a computer has its level beside its name, and a person their badges until the game is over."""
    called, cut_short = short_names(match, context), short_names(match, context, RACE_NAME_WIDTH)
    labels, notes = [], list[str]()
    for seat, player in enumerate(match.players):
        if player.level:
            labels.append(f"{computer_name(player.name, player.level)} _{say(LEVELS[player.level])}_")
            if not notes and (caveat := context.caveat(player.level, game)):
                notes.append("-# " + say(_CAVEATS[caveat], name=called[seat]))
        elif match.is_open and (worn := badges(match, seat)):
            labels.append(short_names(match, context, RACE_NAME_WIDTH - BADGE_WIDTH * len(worn))[seat] + worn)
        else:
            labels.append(cut_short[seat])
    computers = tuple(seat for seat, player in enumerate(match.players) if player.level)
    return Names(called, tuple(labels), computers, tuple(notes))


@remembered
def running_race(race: Race, names: Names, faces: Faces) -> str:
    marks = {lane.seat: "👑" * lane.leads + ("💤" if lane.is_away else "👉" * lane.is_up) for lane in race.lanes}
    return lines(_lanes(race, names, faces, marks), _lead(race, names), *_streaks(race, names), *names.notes)


def finished_race(race: Race, names: Names, faces: Faces, winners: Sequence[int]) -> str:
    race = race._replace(lanes=tuple(lane._replace(is_up=False) for lane in race.lanes))  # It may have been called off.
    return _lanes(race, names, faces, {lane.seat: "🏆" * (lane.seat in winners) for lane in race.lanes})


def _lanes(race: Race, names: Names, faces: Faces, marks: dict[int, str]) -> str:
    length = _LONG_BAR if len(race.lanes) <= _SMALL_TABLE else _SHORT_BAR
    widest = number(max(lane.score for lane in race.lanes))
    return "\n".join(
        f"{faces.bar(lane.seat, lane.progress, length)} {_indent(number(lane.score), widest)}"
        + _label(lane, names, marks[lane.seat])
        for lane in race.lanes
    )


def _indent(score: str, widest: str) -> str:
    """Blanks as wide as the digits and separators that this score lacks, so that the scores line up on the right."""
    lacking = widest[: len(widest) - len(score)]
    return "".join("\N{FIGURE SPACE}" if each.isdigit() else "\N{PUNCTUATION SPACE}" for each in lacking)


def _label(lane: Lane, names: Names, marks: str) -> str:
    """Something always stands between the score and the name, which may begin with a digit."""
    between = marks or ("🤖" if lane.seat in names.computers else "·")
    label = f"{number(lane.score)} {between} {names.in_the_race[lane.seat]}"
    return f"~~{label}~~" if lane.is_out else f"**{label}**" if lane.is_up else label


def _lead(race: Race, names: Names) -> str:
    leaders = [names.in_sentences[seat] for seat in race.leaders]
    if len(leaders) == 1:
        return "-# " + say("{name} leads by {points}", name=leaders[0], points=race.margin)
    return "-# " + say("{names} share the lead", names=leaders) if leaders else ""


def _streaks(race: Race, names: Names) -> list[str]:
    """Where the rules fine a third farkle in a row, these seats are on their way to it."""
    counts = [
        say("{farkles} for {name}", farkles=lane.farkles, name=names.in_sentences[lane.seat])
        for lane in race.lanes
        if lane.farkles and not lane.is_out
    ]
    return ["-# " + say("💥 Farkles in a row: {counts}", counts=counts)] if counts else []
