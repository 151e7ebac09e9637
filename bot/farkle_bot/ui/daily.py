"""The daily challenge's cards: the invitation to play, a day's ranking, and a result to share."""

from collections.abc import Iterator
from itertools import zip_longest

from discord import ButtonStyle, ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import STEP
from farkle_bot.model.daily import PAGE, TURNS, Run, Standing
from farkle_bot.model.match import Status
from farkle_bot.ui import parts
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.game.more import how_to_play_button
from farkle_bot.ui.game.result import JUDGES_RUN
from farkle_bot.ui.language import number, say
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, batches, button, card, divider, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import (
    MEDALS,
    columns,
    countdown,
    dotted,
    hash_note,
    known_dice_note,
    lines,
    long_date,
    ranked,
    short_date,
)

_SQUARES = {1_000: "🟪", 500: "🟩", 1: "🟨"}
_FARKLE = "🟥"
_GRID_WIDTH = 5


def day_card(standing: Standing, is_moderator: bool) -> ui.LayoutView:
    """Return the private card that shows a day to one person."""
    day = standing.day
    closing = say("Closes {soon}", soon=countdown(day.closes_at)) if standing.is_open else say("Closed")
    footer = lines(f"-# {dotted(closing, summary(day.rules))}", _proof(standing))
    if is_moderator and standing.finished:
        footer += "\n-# " + say("🛡️ `/farkle void` can strike a run.")
    rows = [row(*buttons) for buttons in (list(_actions(standing)), list(_other_days(standing))) if buttons]
    if standing.still_to_play:
        return card(f"{_title(standing)}\n{_invitation(standing)}", _streak(standing), footer, *rows)
    return card(
        f"{_title(standing)}\n{_ranking(standing)}",
        divider(),
        lines(_own_place(standing), _against_the_best(standing), _streak(standing)),
        _turn_by_turn(standing),
        footer,
        *rows,
        colour=parts.GOLD if standing.is_open else parts.GREY,
    )


def shared(standing: Standing, run: Run) -> ui.LayoutView:
    """Return a run's public card. Single turns wait until the day closes, since they tell others when to bank."""
    place = Phrase("#{place} of {total} so far") if standing.is_open else Phrase("#{place} of {total}")
    name = escape(told_apart(standing.ranking)[standing.ranking.index(run)])
    days = standing.streak.current
    return card(
        lines(
            _title(standing),
            say(
                "**{name}** scored **{points}** in {n} turn.",
                "**{name}** scored **{points}** in {n} turns.",
                name=name,
                points=run.score,
                n=run.turns,
            ),
            dotted(
                f"{MEDALS.get(run.place, '🎯')} {say(place, place=run.place, total=standing.finished)}",
                say("🔥 {n} days in a row", n=days) if days > 1 else "",
            ),
            _grid(standing.own_turns),
        ),
        row(button(say("Play today's dice"), "daily-today", style=ButtonStyle.primary)),
        colour=parts.GOLD,
    )


def _grid(turns: tuple[int, ...]) -> str:
    squares = [next((each for least, each in _SQUARES.items() if points >= least), _FARKLE) for points in turns]
    rows = map("".join, batches(squares, _GRID_WIDTH))
    key = (f"{square} {number(max(least, STEP))}+" for least, square in reversed(_SQUARES.items()))
    return lines(*rows, "-# " + dotted(f"{_FARKLE} 0", *key)) if turns else ""


def _title(standing: Standing) -> str:
    return "### 📅 " + dotted(say("Daily run"), long_date(standing.day.date))


def _invitation(standing: Standing) -> str:
    terms = say(
        "Score the most that you can in **{n} turns**. Everyone in this server gets the same dice, and one try.\n"
        "Only you see your run, and you can stop and come back to it.",
        n=TURNS,
    )
    others = say(
        "{n} person has finished. Play to see their scores.",
        "{n} people have finished. Play to see their scores.",
        n=standing.finished,
    )
    return f"{terms}\n\n" + (others if standing.finished else say("Nobody has finished yet today."))


def _ranking(standing: Standing) -> str:
    own = standing.own
    below = [own] if own and own not in standing.on_page else []
    names = clipped(told_apart([*standing.on_page, *below]))
    runs = zip(standing.on_page, names, standing.streaks, strict=False)
    shown = [_line(run, name, streak, run == own) for run, name, streak in runs]
    if below:
        shown += ["⋯", _line(below[0], names[-1], standing.streak.current, True)]
    if standing.run and standing.run.status is Status.VOID:
        shown.append("🚫 " + say("A moderator struck your run."))
    elif standing.run and standing.run.dice_known:
        shown.append(known_dice_note())
    elif standing.run and standing.run.setup.by_a_judge:
        shown.append("🛡️ " + say(JUDGES_RUN))
    elif standing.off_boards:
        shown.append("🚫 " + say("A moderator has taken you off this server's boards."))
    if standing.finished > PAGE:
        shown.append("-# " + say("{n} player", "{n} players", n=standing.finished))
    return "\n".join(shown) or say("No run counts for this day.")


def _line(run: Run, name: str, streak: int, own: bool) -> str:
    notes = [f"**{name}** ◀" if own else name]
    if streak > 1:
        notes.append(f"🔥 {streak}")
    if run.turns < TURNS:
        notes.append(say("{taken} of {n} turns", taken=run.turns, n=TURNS))
    return ranked(run.place, run.score, dotted(*notes))


def _own_place(standing: Standing) -> str:
    own, ranking = standing.own, standing.ranking
    if not own or own not in ranking or len(ranking) == 1:
        return ""
    rival = next(run for run in ranking if run != own)
    name = clipped(told_apart([rival, own]))[0]
    if own.score == rival.score:
        return say("You are level with {name} at the top.", name=name)
    if own.score > rival.score:
        return say("You are **{points}** ahead of {name}.", points=own.score - rival.score, name=name)
    return say("You are **{points}** behind {name}.", points=rival.score - own.score, name=name)


def _against_the_best(standing: Standing) -> str:
    if (best := standing.best) is None:
        return ""
    sentences = [say("🤖 The best strategy scored **{points}** on these dice.", points=best)]
    if standing.own and (lead := standing.own.score - best):
        gap = Phrase("You beat it by {points}!") if lead > 0 else Phrase("You were {points} short.")
        sentences.append(say(gap, points=abs(lead)))
    elif standing.own:
        sentences.append(say("You matched it!"))
    return " ".join(sentences) + "\n-# " + say("It plays the odds perfectly, but cannot see the next roll.")


def _streak(standing: Standing) -> str:
    current, longest = standing.streak
    if not longest:
        return ""
    record = say("longest {streak}", streak=longest) if longest > current else ""
    return dotted(say("🔥 Your streak: **{n} day**", "🔥 Your streak: **{n} days**", n=current), record)


def _turn_by_turn(standing: Standing) -> str:
    if not standing.best_turns:
        return ""
    runs = {say("You"): standing.own_turns, say("Best"): standing.best_turns}
    runs = {title: turns for title, turns in runs.items() if turns}
    cells = [[number(points) if points else say("farkle") for points in turns] for turns in runs.values()]
    rows = ([str(turn), *scores] for turn, scores in enumerate(zip_longest(*cells, fillvalue=""), 1))
    return columns([say("Turn"), *runs], *rows)


def _proof(standing: Standing) -> str:
    day = standing.day
    if standing.still_to_play:
        return hash_note(seed_hash(day.seed))
    if standing.is_open:
        return "-# " + say("The seed and the reviews open when the day closes.")
    return lines(hash_note(seed_hash(day.seed)), "-# " + say("Seed `{seed}`", seed=day.seed.hex()))


def _actions(standing: Standing) -> Iterator[Item]:
    day, run = standing.day.date.toordinal(), standing.run
    if standing.still_to_play:
        yield button(say("Resume") if run else say("Play"), "daily-play", day, style=ButtonStyle.success)
        yield how_to_play_button()
    if own := standing.own:
        is_done = own.shared == standing.sharing
        label = say("Shared") if is_done else say("Share")
        yield button(label, "daily-share", day, style=ButtonStyle.primary, enabled=not is_done)
        if not standing.is_open:
            yield button(say("Review"), "review", own.game_id)
    if len(standing.ranking) > PAGE:
        if (standing.page + 1) * PAGE < len(standing.ranking):
            yield button(say("Next page"), "daily-day", day, standing.page + 1)
        else:
            yield button(say("First page"), "daily-day", day, 0)


def _other_days(standing: Standing) -> Iterator[Item]:
    before, after = standing.neighbours
    if before:
        yield button(f"‹ {short_date(before)}", "daily-day", before.toordinal(), 0)
    if after:
        yield button(f"{short_date(after)} ›", "daily-day", after.toordinal(), 0)
    if not standing.is_open:
        yield button(say("Today"), "daily-back")
