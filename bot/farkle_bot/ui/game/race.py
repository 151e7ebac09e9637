"""The race: a bar, a score and a name for each seat.

A card on the narrowest phone is 195 pixels wide, which a long bar, a score and a name cannot share. So a small table
gives each seat two lines. A crowded table gives each one line with a short bar, and stands outside the card, where
a line is 232 pixels wide.
"""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.game import Game
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.model.match import Caveat, Match
from farkle_bot.model.race import Lane, Race
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.fit import BADGE_WIDTH, badges, short_names
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.language import number, say
from farkle_bot.ui.names import LEVELS
from farkle_bot.ui.parts import Item, card, rule
from farkle_bot.ui.text import lines

_ROOMY_SEATS = 4
_ROOMY_BAR, _CROWDED_BAR = 6, 3
_ROOMY_NAME_WIDTH, _CROWDED_NAME_WIDTH = 140, 80
_CAVEATS = {
    Caveat.SOLVING: Phrase("still solving"),
    Caveat.UNSOLVABLE: Phrase("playing as Hard"),
    Caveat.ESTIMATE: Phrase("estimate"),
}


class Names(NamedTuple):
    """What each seat is called, ready to show."""

    in_sentences: Sequence[str]
    in_the_race: Sequence[str]


def names_of(match: Match, game: Game, look: Look) -> Names:
    """In the race a computer has its level beside its name, and a person their badges."""
    worn = [badges(match, seat) for seat in range(len(match.players))]
    width = _CROWDED_NAME_WIDTH if len(worn) > _ROOMY_SEATS else _ROOMY_NAME_WIDTH
    labels = list(short_names(match, look, width - BADGE_WIDTH * max(map(len, worn))))
    for seat, player in enumerate(match.players):
        if player.level:
            caveat = None if game.over else look.caveat(player.level, game)
            notes = [LEVELS[player.level], *([_CAVEATS[caveat]] if caveat else [])]
            labels[seat] += f" ({', '.join(map(say, notes))})"
        labels[seat] += worn[seat]
    return Names(short_names(match, look), labels)


def race_card(title: str, race: Race, race_text: str, *items: Item | str, colour: int) -> ui.LayoutView:
    """A message that opens with a title and the race."""
    top = lines(title, race_text)
    if len(race.lanes) > _ROOMY_SEATS:
        return card(*items, colour=colour, above=top)
    return card(top, rule(), *items, colour=colour)


def running_race(race: Race, names: Names, faces: Faces) -> str:
    marks = {lane.seat: "👑" * lane.leads + "🎲" * lane.is_up + "💤" * lane.is_away for lane in race.lanes}
    return lines(_lanes(race, names, faces, marks), _lead(race, names))


def finished_race(race: Race, names: Names, faces: Faces, winners: Sequence[int]) -> str:
    return _lanes(race, names, faces, {lane.seat: "🏆" * (lane.seat in winners) for lane in race.lanes})


def _lanes(race: Race, names: Names, faces: Faces, marks: dict[int, str]) -> str:
    draw = _one_line if len(race.lanes) > _ROOMY_SEATS else _two_lines
    return "\n".join(draw(lane, _styled(lane, names), marks[lane.seat], faces) for lane in race.lanes)


def _two_lines(lane: Lane, name: str, marks: str, faces: Faces) -> str:
    streak = say("💥 {farkles} of {most}", farkles=lane.farkles, most=FARKLES_FOR_PENALTY) if lane.farkles else ""
    label = " ".join(filter(None, (name, marks, streak)))
    return f"{label}\n{faces.bar(lane.seat, lane.progress, _ROOMY_BAR)} **{number(lane.score)}**"


def _one_line(lane: Lane, name: str, marks: str, faces: Faces) -> str:
    """Something always stands between the score and the name, which may begin with a digit."""
    between = marks + "💥" * lane.farkles or "·"
    return f"{faces.bar(lane.seat, lane.progress, _CROWDED_BAR)} **{number(lane.score)}** {between} {name}"


def _styled(lane: Lane, names: Names) -> str:
    name = names.in_the_race[lane.seat]
    return f"~~{name}~~" if lane.is_out else f"**{name}**" if lane.is_up else name


def _lead(race: Race, names: Names) -> str:
    leaders = [names.in_sentences[seat] for seat in race.leaders]
    if len(leaders) == 1:
        return "-# " + say("{name} leads by {points}", name=leaders[0], points=race.margin)
    return "-# " + say("{names} share the lead", names=leaders) if leaders else ""
