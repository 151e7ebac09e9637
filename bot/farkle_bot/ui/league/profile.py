"""The card of `/farkle stats`."""

from collections.abc import Iterator

from discord import MediaGalleryItem, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.achievements import ACHIEVEMENTS, earned
from farkle_bot.league.career import Form
from farkle_bot.league.ratings import RIVALS_TO_SETTLE, START
from farkle_bot.model.match import Player
from farkle_bot.model.standings import Accuracy, Profile
from farkle_bot.ui import parts
from farkle_bot.ui.coach.hint import estimate
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.league.leaderboard import RECOUNTING, division_name
from farkle_bot.ui.line_chart import draw_line
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.text import dotted, lines

CHART_NAME = "rating.png"
_AGAINST_PEOPLE = Phrase(
    "Against people: **{n} win** of {games} ({rate})", "Against people: **{n} wins** of {games} ({rate})"
)
_AGAINST_COMPUTERS = Phrase(
    "Against computers: **{n} win** of {games} ({rate})", "Against computers: **{n} wins** of {games} ({rate})"
)


def draw_ratings(ratings: list[tuple[int, int]]) -> bytes:
    return draw_line(ratings, par=START)


def has_chart(profile: Profile) -> bool:
    return len(profile.ratings) > 1


def profile_card(subject: Player, profile: Profile, accuracy: Accuracy, *, in_a_server: bool = True) -> ui.LayoutView:
    """Outside servers there is no rating, and no rank among strangers."""
    career, name = profile.career, subject.name
    forms = {_AGAINST_PEOPLE: career.people, _AGAINST_COMPUTERS: career.computers}
    results = [_form(words, form) for words, form in forms.items() if form.games]
    if record := profile.head_to_head:
        name, rival = told_apart([subject, record])
        score = say(
            "Head to head with {name}: **{ahead}–{behind}**",
            name=escape(rival),
            ahead=record.ahead,
            behind=record.behind,
        )
        results.append(dotted(score, _draws(record.level)))
    won = [say(achievement.name) for achievement in earned(career.feats)]
    scope = _rating(profile) if in_a_server else ["-# " + say("Your games in DMs and in servers without the bot")]
    return card(
        lines(f"## 🎲 {escape(name)}", *scope),
        _chart(profile) if has_chart(profile) else "",
        lines(*results),
        rule(),
        lines(*_dice(profile, in_a_server), _accuracy(accuracy)),
        rule(),
        lines(say("🏅 **{won} of {n} achievements**", won=len(won), n=len(ACHIEVEMENTS)), dotted(*won)),
        say(RECOUNTING) if profile.recounting else "",
        row(button(say("Achievements"), "achievements", subject.user_id)),
        colour=parts.PURPLE,
    )


def achievements_card(feats: int) -> ui.LayoutView:
    won = earned(feats)
    return card(
        "### " + say("Achievements: {won} of {total}", won=len(won), total=len(ACHIEVEMENTS)),
        lines(
            *(f"🏅 **{say(each.name)}**: {say(each.how)}" for each in won),
            *(f"🔒 {say(each.name)}: {say(each.how)}" for each in ACHIEVEMENTS.values() if each not in won),
        ),
        "-# "
        + say(
            "Practice earns none. A game in which you take a hint counts only towards wins, streaks and games played."
        ),
        colour=parts.PURPLE,
    )


def _rating(profile: Profile) -> Iterator[str]:
    standing, lifetime = profile.standing, profile.career.lifetime
    season = say("Season {season}", season=str(profile.season)) if profile.season > 1 else ""
    if standing is None:
        yield dotted(season, say("No rating yet. It takes a game against another person, with hints off."))
    else:
        facts = {"rating": standing.figure, "rank": standing.rank, "n": standing.games}
        yield dotted(
            season,
            say(
                "Rating **{rating}** · #{rank} after {n} game", "Rating **{rating}** · #{rank} after {n} games", **facts
            ),
        )
        if standing.provisional:
            yield "-# " + say("Provisional until it is tested on {n} different people.", n=RIVALS_TO_SETTLE)
    if season and lifetime.games:
        yield "-# " + say(
            "All-time rating {rating}. The figures below the rating are for all time too.", rating=lifetime.points
        )


def _chart(profile: Profile) -> Item:
    points = [rating for _, rating in profile.ratings]
    alt_text = say(
        "Line chart of the rating over {n} game: from {start} to {end}, with a low of {low} and a high of {high}.",
        "Line chart of the rating over {n} games: from {start} to {end}, with a low of {low} and a high of {high}.",
        n=len(points) - 1,
        start=points[0],
        end=points[-1],
        low=min(points),
        high=max(points),
    )
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{CHART_NAME}", description=alt_text))


def _form(words: Phrase, form: Form) -> str:
    return lines(
        dotted(say(words, n=form.wins, games=form.games, rate=percent(form.wins / form.games)), _draws(form.draws)),
        "-# "
        + dotted(say("Winning streak {streak}", streak=form.streak), say("longest {streak}", streak=form.best_streak)),
    )


def _draws(draws: int) -> str:
    return say("{n} draw", "{n} draws", n=draws) if draws else ""


def _dice(profile: Profile, with_ranks: bool) -> Iterator[str]:
    totals = profile.career.totals
    if totals.turns:
        facts = {"points": round(totals.points / totals.turns), "n": totals.turns}
        yield say("Average turn: **{points}** over {n} turn", "Average turn: **{points}** over {n} turns", **facts)
    for scoring, line in profile.best_turns.items():
        rank = f"#{number(line.rank or 0)}" if with_ranks else ""
        yield dotted(say("Best turn: **{points}**", points=line.figure), division_name(scoring), rank)
    if totals.rolls:
        yield say(
            "Farkles: **{share}** of {n} roll, against {expected} expected",
            "Farkles: **{share}** of {n} rolls, against {expected} expected",
            share=percent(totals.farkles / totals.rolls, 1),
            n=totals.rolls,
            expected=percent(totals.expected_farkles / totals.rolls, 1),
        )
    yield say("Hot dice: **{times}**", times=totals.hot_dice)


def _accuracy(accuracy: Accuracy) -> str:
    if not accuracy.decisions:
        if accuracy.unsolved:
            return say("Accuracy: the coach is still solving these rules. Ask again in a minute.")
        return say("Accuracy: no decisions to judge yet.\n-# Games with a hint are left out.")
    share = say("Accuracy: **{share}**", share=percent(accuracy.best_decisions / accuracy.decisions))
    basis = dotted(
        say(
            "The best move in {best} of {n} decision",
            "The best move in {best} of {n} decisions",
            best=accuracy.best_decisions,
            n=accuracy.decisions,
        ),
        say("{n} recent game", "{n} recent games", n=accuracy.games),
        say("the coach is still solving the rules of {n} more", n=accuracy.unsolved) if accuracy.unsolved else "",
    )
    return f"{estimate(share) if accuracy.estimated else share}\n-# {basis}"
