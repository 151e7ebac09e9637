"""The daily challenge's cards: the invitation to play, a day's ranking, and a result to share."""

from collections.abc import Iterator
from datetime import date
from itertools import zip_longest

from discord import ButtonStyle, ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.model.daily import PAGE, TURNS, Run, Standing
from farkle_bot.model.match import Status
from farkle_bot.ui import parts
from farkle_bot.ui.fit import clipped
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import count, countdown, long_date

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def day_card(standing: Standing, is_moderator: bool) -> ui.LayoutView:
    """What one person sees of a day, privately."""
    day = standing.day
    title = f"### 📅 Daily run · {long_date(day.date)}"
    closing = f"Closes {countdown(day.closes_at)}" if standing.is_open else "Closed"
    footer = f"-# {closing} · {summary(day.rules)}\n{_proof(standing)}"
    if is_moderator and standing.finished:
        footer += "\n-# 🛡️ To strike someone's run: `/farkle void member:`"
    if standing.still_to_play:
        return card(f"{title}\n{_invitation(standing)}", _streak(standing), *_rows(standing), footer)
    return card(
        f"{title}\n{_ranking(standing)}",
        rule(),
        "\n".join(filter(None, [_against_the_best(standing), _streak(standing)])),
        _turn_by_turn(standing),
        *_rows(standing),
        footer,
        colour=parts.GOLD if standing.is_open else parts.GREY,
    )


def shared(standing: Standing, run: Run) -> ui.LayoutView:
    """A total and a place. Anything about single turns would tell others when to bank."""
    place = f"{_MEDALS.get(run.place, '🎯')} {_ordinal(run.place)} of {standing.finished}"
    name = told_apart(standing.ranking)[standing.ranking.index(run)]
    notes = [place + (" so far" if standing.is_open else "")]
    if standing.streak.current > 1:
        notes.append(f"🔥 {standing.streak.current} days in a row")
    return card(
        f"### 📅 Daily run · {long_date(standing.day.date)}\n"
        f"**{escape(name)}** scored **{run.score:,}** in {count(run.turns, 'turn')}.\n{' · '.join(notes)}",
        row(button("Play today's dice", "daily-today", style=ButtonStyle.primary)),
        colour=parts.GOLD,
    )


def _invitation(standing: Standing) -> str:
    others = f"{count(standing.finished, 'person has', 'people have')} finished. Play to see their scores."
    return (
        f"Score the most that you can in **{TURNS} turns**. Everyone in this server gets the same dice, and one try.\n"
        "Only you see your run, and you can stop and come back to it.\n\n"
        + (others if standing.finished else "Nobody has finished yet today.")
    )


def _ranking(standing: Standing) -> str:
    own = standing.own
    below = [own] if own and own not in standing.on_page else []
    names = clipped(told_apart([*standing.on_page, *below]))
    runs = zip(standing.on_page, names, standing.streaks, strict=False)
    lines = [_line(run, name, streak, run == own) for run, name, streak in runs]
    if below:
        lines += ["⋯", _line(below[0], names[-1], standing.streak.current, True)]
    if standing.run and standing.run.status is Status.VOID:
        lines.append("🚫 A moderator struck your run.")
    elif standing.off_boards:
        lines.append("🚫 A moderator has taken you off this server's boards.")
    if standing.finished > PAGE:
        lines.append(f"-# {standing.finished:,} players")
    return "\n".join(lines) or "No run counts for this day."


def _line(run: Run, name: str, streak: int, own: bool) -> str:
    notes = [f"**{name}** ◀" if own else name]
    if streak > 1:
        notes.append(f"🔥 {streak}")
    if run.turns < TURNS:
        notes.append(f"{run.turns} of {TURNS} turns")
    return " ".join(filter(None, [f"`{run.place:>2}. {run.score:>6,}`", _MEDALS.get(run.place), " · ".join(notes)]))


def _against_the_best(standing: Standing) -> str:
    if (best := standing.best) is None:
        return ""
    line = f"🤖 The best strategy scored **{best:,}** on these dice."
    if own := standing.own:
        lead = own.score - best
        line += f" You {f'beat it by {lead:,}!' if lead > 0 else f'were {-lead:,} short.' if lead else 'matched it!'}"
    return f"{line}\n-# It plays the odds perfectly, but cannot see the next roll."


def _streak(standing: Standing) -> str:
    current, longest = standing.streak
    if not longest:
        return ""
    record = f" · longest {longest}" if longest > current else ""
    return f"🔥 Your streak: **{count(current, 'day')}**{record}"


def _turn_by_turn(standing: Standing) -> str:
    if not standing.best_turns:
        return ""
    columns = {"You": standing.own_turns, "Best": standing.best_turns}
    shown = {title: turns for title, turns in columns.items() if turns}
    lines = ["Turn" + "".join(f"{title:>8}" for title in shown)]
    for number, points in enumerate(zip_longest(*shown.values()), 1):
        cells = ("" if each is None else f"{each:,}" if each else "farkle" for each in points)
        lines.append(f"{number:>4}" + "".join(f"{cell:>8}" for cell in cells))
    return "\n".join(["```", *lines, "```"])


def _proof(standing: Standing) -> str:
    day = standing.day
    line = f"-# Seed hash `{seed_hash(day.seed)}`"
    if not standing.is_open:
        return f"{line}\n-# Seed `{day.seed.hex()}`"
    return line if standing.still_to_play else f"{line}\n-# The seed and the reviews open when the day closes."


def _rows(standing: Standing) -> list[Item]:
    groups = (list(_actions(standing)), list(_other_days(standing)))
    return [row(*controls) for controls in groups if controls]


def _actions(standing: Standing) -> Iterator[Item]:
    day, run = standing.day.date.toordinal(), standing.run
    if standing.still_to_play:
        yield button("Resume" if run else "Play", "daily-play", day, style=ButtonStyle.success)
    if own := standing.own:
        label = "Shared" if own.shared else "Share"
        yield button(label, "daily-share", day, style=ButtonStyle.primary, enabled=not own.shared)
    if standing.own and not standing.is_open:
        yield button("Review", "review", standing.own.game_id)
    if len(standing.ranking) > PAGE:
        more = (standing.page + 1) * PAGE < len(standing.ranking)
        yield button("More" if more else "Top", "daily-day", day, standing.page + 1 if more else 0)


def _other_days(standing: Standing) -> Iterator[Item]:
    before, after = standing.neighbours
    if before:
        yield button(f"‹ {_short(before)}", "daily-day", before.toordinal(), 0)
    if after:
        yield button(f"{_short(after)} ›", "daily-day", after.toordinal(), 0)
    if not standing.is_open:
        yield button("Today", "daily-back")


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
