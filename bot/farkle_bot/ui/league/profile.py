"""The card of `/farkle stats`."""

from collections.abc import Iterator

from discord import MediaGalleryItem, ui

from farkle_bot.league.achievements import ACHIEVEMENTS, earned
from farkle_bot.league.career import Form
from farkle_bot.league.ratings import RIVALS_TO_SETTLE
from farkle_bot.model.match import Player
from farkle_bot.model.standings import Accuracy, HeadToHead, Profile
from farkle_bot.ui import parts
from farkle_bot.ui.league.leaderboard import RECOUNTING, division_name
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.text import count

CHART_NAME = "rating.png"


def has_chart(profile: Profile) -> bool:
    return len(profile.ratings) > 1


def profile_card(subject: Player, profile: Profile, accuracy: Accuracy) -> ui.LayoutView:
    career = profile.career
    forms = {"people": career.people, "computers": career.computers}
    results = [_form(against, form) for against, form in forms.items() if form.games]
    name = subject.name
    if profile.head_to_head:
        name, rival = told_apart([subject, profile.head_to_head])
        results.append(_head_to_head(profile.head_to_head, rival))
    won = [achievement.name for achievement in earned(career.feats)]
    return card(
        "\n".join([f"## 🎲 {escape(name)}", *_rating(profile)]),
        _chart(profile) if has_chart(profile) else "",
        "\n".join(results),
        rule(),
        "\n".join([*_dice(profile), _accuracy(accuracy)]),
        rule(),
        f"🏅 **{len(won)} of {len(ACHIEVEMENTS)} achievements**\n{' · '.join(won)}".strip(),
        RECOUNTING if profile.recounting else "",
        row(button("Achievements", "achievements", subject.user_id)),
        colour=parts.PURPLE,
    )


def achievements_card(feats: int) -> ui.LayoutView:
    won = earned(feats)
    lines = [f"🏅 **{each.name}**: {each.how}" for each in won]
    lines += [f"🔒 {each.name}: {each.how}" for each in ACHIEVEMENTS.values() if each not in won]
    return card(
        f"### Achievements: {len(won)} of {len(ACHIEVEMENTS)}",
        "\n".join(lines),
        "-# Practice earns none. A game in which you take a hint counts only towards wins, streaks and games played.",
        colour=parts.PURPLE,
    )


def _rating(profile: Profile) -> Iterator[str]:
    standing, lifetime = profile.standing, profile.career.lifetime
    season = f" in season {profile.season}" if profile.season > 1 else ""
    if standing is None:
        yield f"No rating{season} yet. It takes a game against another person, with hints off."
    else:
        yield f"Rating **{standing.figure:,}** · #{standing.rank:,}{season} after {count(standing.games, 'game')}"
        if standing.provisional:
            yield f"-# Provisional until it is tested on {RIVALS_TO_SETTLE} different people."
    if season and lifetime.games:
        yield f"-# All-time rating {lifetime.points:,}. The figures below the rating are for all time too."


def _chart(profile: Profile) -> Item:
    points = [rating for _, rating in profile.ratings]
    alt_text = (
        f"Line chart of the rating over {count(len(points) - 1, 'game')}: from {points[0]:,} to {points[-1]:,}, "
        f"with a low of {min(points):,} and a high of {max(points):,}."
    )
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{CHART_NAME}", description=alt_text))


def _form(against: str, form: Form) -> str:
    draws = f", {count(form.draws, 'draw')}" if form.draws else ""
    return (
        f"Against {against}: **{count(form.wins, 'win')}** in {count(form.games, 'game')}"
        f" ({form.wins / form.games:.0%}){draws}\n-# Winning streak {form.streak:,} · longest {form.best_streak:,}"
    )


def _head_to_head(record: HeadToHead, rival: str) -> str:
    draws = f", {count(record.level, 'draw')}" if record.level else ""
    return f"Head to head with {escape(rival)}: **{record.ahead:,}–{record.behind:,}**{draws}"


def _dice(profile: Profile) -> Iterator[str]:
    totals = profile.career.totals
    if totals.turns:
        yield f"Average turn: **{totals.points / totals.turns:,.0f}** over {count(totals.turns, 'turn')}"
    for scoring, line in profile.best_turns.items():
        yield f"Best turn: **{line.figure:,}** on {division_name(scoring)} (#{line.rank:,})"
    if totals.rolls:
        yield (
            f"Farkles: **{totals.farkles / totals.rolls:.1%}** of {count(totals.rolls, 'roll')},"
            f" against {totals.expected_farkles / totals.rolls:.1%} expected"
        )
    yield f"Hot dice: **{totals.hot_dice:,}**"


def _accuracy(accuracy: Accuracy) -> str:
    if not accuracy.decisions:
        if accuracy.unsolved:
            return "Accuracy: the coach is still solving these rules. Ask again in a minute."
        return "Accuracy: no decisions to judge yet.\n-# Games with a hint are left out."
    share = f"**{accuracy.best_decisions / accuracy.decisions:.0%}**{' (estimate)' if accuracy.estimated else ''}"
    waiting = f" The coach is still solving the rules of {accuracy.unsolved} more." if accuracy.unsolved else ""
    judged = f"{accuracy.best_decisions:,} of {count(accuracy.decisions, 'decision')}"
    return f"Accuracy: {share}\n-# The best move in {judged}, over {count(accuracy.games, 'recent game')}.{waiting}"
