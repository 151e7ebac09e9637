"""`/farkle coach`: how a person's accuracy has moved, and their costliest habit."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from farkle_bot.ai.habits import LEAST_GAMES, LEAST_SLIPS, Diagnosis, Fault, Findings, Habit
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.standings import Report
from farkle_bot.ui.coach.hint import chance, estimate
from farkle_bot.ui.language import percent, say
from farkle_bot.ui.line_chart import draw_line
from farkle_bot.ui.parts import GOLD, button, card, picture, row
from farkle_bot.ui.text import capital, lines

CHART_NAME = "accuracy.png"
_GAMES_FOR_A_TREND = 4
_SUMMARY = Phrase("Accuracy **{share}** in {n} recent game", "Accuracy **{share}** in {n} recent games")
_HABITS = {
    Habit(Fault.BANKS_EARLY): Phrase("Banking too early"),
    Habit(Fault.BANKS_EARLY, behind=True): Phrase("Banking too early when behind"),
    Habit(Fault.PUSHES): Phrase("Pushing your luck"),
    Habit(Fault.PUSHES, ahead=True): Phrase("Pushing when ahead"),
    Habit(Fault.KEEPS_TOO_MUCH): Phrase("Keeping too many dice"),
    Habit(Fault.KEEPS_TOO_MUCH, fives=True): Phrase("Keeping 5s"),
    Habit(Fault.KEEPS_TOO_LITTLE): Phrase("Leaving points on the table"),
}
_ADVICE = {
    Fault.BANKS_EARLY: Phrase("A small total is cheap to risk, above all with many dice left."),
    Fault.PUSHES: Phrase("Weigh what you hold against what one more roll can add."),
    Fault.KEEPS_TOO_MUCH: Phrase("A die is often worth more rolled again than kept for a few points."),
    Fault.KEEPS_TOO_LITTLE: Phrase("Take big combinations and hot dice, and all that scores when you bank."),
}


def accuracies(report: Report) -> list[tuple[int, int]]:
    """Return each game's number in the series, with its percentage of best moves."""
    return [(number, _percentage([findings])) for number, (_, findings) in enumerate(report.games, 1)]


def draw_accuracy(points: Sequence[tuple[int, int]]) -> bytes:
    return draw_line(points, unit="%", ceiling=100)


def report_card(report: Report) -> ui.LayoutView:
    title = "## " + say("🎓 Your coach")
    games = [findings for _, findings in report.games]
    waiting = capital(say("the coach is still solving the rules of {n} more", n=report.unsolved))
    small_print = say("Accuracy is the share of best moves. Games with hints, and runs still open, are left out.")
    foot = lines(f"-# {small_print}", f"-# {waiting}." if report.unsolved else "")
    if not games:
        return card(lines(title, say("Finish a game without hints, and the coach will have something to say.")), foot)
    summary = say(_SUMMARY, n=len(games), share=_share(games))
    summary = estimate(summary) if any(game.estimated for game in games) else summary
    if len(games) >= _GAMES_FOR_A_TREND:
        half = len(games) // 2
        older, newer = _share(games[:half]), _share(games[half:])
        summary += "\n" + say("From {before} in the older half to {after} in the newer.", before=older, after=newer)
    figures = say("Accuracy, game by game: {figures}", figures=", ".join(_share([game]) for game in games))
    has_slips = any(game.slips for game in games)
    return card(
        lines(title, summary),
        picture(CHART_NAME, figures) if len(games) > 1 else "",
        _habit(report.diagnosis, report) if report.diagnosis else _no_habit(has_slips),
        row(button(say("Practise"), "drills", style=ButtonStyle.primary)) if has_slips else "",
        foot,
        colour=GOLD,
    )


def _habit_name(habit: Habit) -> str:
    if not habit.dice:
        return say(_HABITS[habit])
    if habit.fault is Fault.PUSHES:
        return say("Pushing with {n} die", "Pushing with {n} dice", n=habit.dice)
    return say("Banking too early with {n} die", "Banking too early with {n} dice", n=habit.dice)


def _habit(found: Diagnosis, report: Report) -> str:
    # The points that a lone game loses are put as a chance of winning, which is then an estimate.
    is_estimate = any(findings.estimated or sample.log.seats == 1 for sample, findings in report.games)
    facts = {"slips": found.slips, "chances": found.chances, "cost": chance(min(found.cost, 0.999))}
    evidence = say("It showed in {slips} of {chances} chances, and cost about {cost} of a win a game.", **facts)
    return lines(
        "### " + say("Costliest habit: {habit}", habit=_habit_name(found.habit)),
        estimate(evidence) if is_estimate else evidence,
        say(_ADVICE[found.habit.fault]),
    )


def _no_habit(has_slips: bool) -> str:
    if not has_slips:
        return say("**No mistakes.** Every move that you made was a best one.")
    return say(
        "**No habit stands out.** One is named once it has shown {slips} times in {games} games, and often.",
        slips=LEAST_SLIPS,
        games=LEAST_GAMES,
    )


def _percentage(games: Sequence[Findings]) -> int:
    """Return the share of best moves, rounded down so that only flawless play shows as 100."""
    return 100 * sum(game.best_decisions for game in games) // sum(game.decisions for game in games)


def _share(games: Sequence[Findings]) -> str:
    return percent(_percentage(games) / 100)
