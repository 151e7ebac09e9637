"""A sprint's table: a count while it runs, since any score would hint at the dice, and then the podium."""

from discord import ButtonStyle, ui

from farkle_bot.model import sprint
from farkle_bot.model.tournament import Phase, Run, Tournament
from farkle_bot.ui.game.more import how_to_play_button
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, card, row
from farkle_bot.ui.text import countdown, lines, ranked
from farkle_bot.ui.tournament.common import COLOURS, cancelled, controls, footer, names, no_champion, title

_SHOWN = 10
_BAR = 10
_NAME_LENGTH = 16


def sprint_table(tournament: Tournament, nameless: bool, reader_id: int = 0) -> ui.LayoutView:
    """Return a sprint's message. A private copy for `reader_id` shows their own place too."""
    rows: list[Item] = []
    if tournament.phase is Phase.PLAYING:
        body = _progress(tournament)
        rows = [row(play_button(tournament), how_to_play_button()), controls(tournament)]
    elif tournament.phase is Phase.FINISHED:
        body = _podium(tournament, nameless, tournament.run_of(reader_id))
        rows = [] if reader_id else [row(button(say("My place"), "cup-bracket", tournament.id))]
    else:
        body = cancelled(tournament)
    return card(body, footer(tournament, nameless), *rows, colour=COLOURS[tournament.phase])


def play_button(tournament: Tournament) -> Item:
    return button(say("Play"), "sprint-play", tournament.id, style=ButtonStyle.success)


def _progress(tournament: Tournament) -> str:
    finished, playing = sprint.finished(tournament), len(tournament.contenders)
    filled = _BAR * finished // max(1, playing)
    return lines(
        title(tournament),
        say("Score the most that you can in **{n} turns**. Everyone gets the same dice.", n=sprint.TURNS),
        say("Press **Play**. Only you see your run, and latecomers are welcome."),
        f"`{'■' * filled}{'·' * (_BAR - filled)}` " + say("**{done} of {n}** finished", done=finished, n=playing),
        "⏳ " + say("Closes {soon}", soon=countdown(tournament.closes_at or 0)),
    )


def _podium(tournament: Tournament, nameless: bool, own: Run | None) -> str:
    table = sprint.ranking(tournament)
    name = names(tournament, _NAME_LENGTH, nameless=nameless)
    scores = [run.score for run in table]
    margin = scores[0] - scores[1] if len(scores) > 1 else 0

    def line(run: Run) -> str:
        may_be_first = run.entrant == tournament.champion or len(table) == 1  # Whoever lost a roll-off is second.
        place = max(scores.index(run.score) + 1, 1 if may_be_first else 2)
        return ranked(place, run.score, f"**{name(run.entrant)}** ◀" if run == own else name(run.entrant))

    if tournament.champion is None:
        head = lines("## " + say("Sprint over"), no_champion(tournament))
    else:
        head = "## " + say("🏆 {name} is the champion!", name=name(tournament.champion))
    return lines(
        head,
        "-# " + say("By {n} point", "By {n} points", n=margin) if tournament.champion is not None and margin else "",
        *map(line, table[:_SHOWN]),
        *(("⋯", line(own)) if own and own in table[_SHOWN:] else ()),
        "-# " + say("The tie for first place went to a roll-off.") if len(scores) > 1 and not margin else "",
        "-# " + say("{n} player", "{n} players", n=len(table)) if len(table) > _SHOWN else "",
    )
