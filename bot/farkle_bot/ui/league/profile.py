"""The card of `/farkle stats`."""

from collections.abc import Iterator

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.achievements import ACHIEVEMENTS, earned
from farkle_bot.league.boards import By
from farkle_bot.league.career import Form
from farkle_bot.league.ratings import RIVALS_TO_SETTLE, START
from farkle_bot.model.match import Player
from farkle_bot.model.standings import Accuracy, HeadToHead, Profile
from farkle_bot.ui import parts
from farkle_bot.ui.coach.hint import estimate
from farkle_bot.ui.language import percent, say
from farkle_bot.ui.league.gaps import how_far_behind
from farkle_bot.ui.league.leaderboard import RECOUNTING, division_name
from farkle_bot.ui.line_chart import draw_line
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import Item, button, card, divider, picture, row
from farkle_bot.ui.text import MEDALS, capital, dotted, lines

CHART_NAME = "rating.png"
_ACHIEVEMENTS_SHOWN = 3
_AGAINST_PEOPLE = Phrase("👥 **{n} win** of {games} vs people", "👥 **{n} wins** of {games} vs people")
_AGAINST_COMPUTERS = Phrase("🤖 **{n} win** of {games} vs computers", "🤖 **{n} wins** of {games} vs computers")


def draw_ratings(ratings: list[tuple[int, int]]) -> bytes:
    return draw_line(ratings, par=START)


def has_chart(profile: Profile) -> bool:
    return len(profile.ratings) > 1


def profile_card(subject: Player, profile: Profile, accuracy: Accuracy, *, in_a_server: bool = True) -> ui.LayoutView:
    """Return a person's stats. Outside servers there is no rating, and no rank among strangers."""
    career, name = profile.career, subject.name
    forms = {_AGAINST_PEOPLE: career.people, _AGAINST_COMPUTERS: career.computers}
    results = [_form(words, form) for words, form in forms.items() if form.games]
    if record := profile.head_to_head:
        name, rival = told_apart([subject, record])
        results.append(_head_to_head(record, escape(rival)))
    scope = _rating(profile) if in_a_server else ["-# " + say("Your games in DMs and in servers without the bot")]
    return card(
        lines(f"## 🎲 {escape(name)}", *scope),
        *(_chart(profile) if has_chart(profile) else ()),
        divider(),
        lines(_all_time_note(profile), *results),
        divider(),
        lines(*_dice(profile, in_a_server), f"🎯 {_accuracy(accuracy)}"),
        divider(),
        lines(*_some_achievements(career.feats)),
        say(RECOUNTING) if profile.recounting else "",
        row(button(say("All achievements"), "achievements", subject.user_id)),
        colour=parts.PURPLE,
    )


def achievements_card(feats: int) -> ui.LayoutView:
    won = earned(feats)
    to_earn = [each for each in ACHIEVEMENTS.values() if each not in won]
    locked = [_explained(f"🔒 {say(each.name)}", capital(say(each.how))) for each in to_earn]
    terms = say(
        "Practice earns none. A game in which you take a hint counts only towards wins, streaks and games played."
    )
    return card(
        "### " + say("Achievements: {won} of {total}", won=len(won), total=len(ACHIEVEMENTS)),
        lines(*(_explained(f"🏅 **{say(each.name)}**", capital(say(each.how))) for each in won)),
        *([divider(), lines("### " + say("Still to earn"), *locked)] if locked else []),
        divider(),
        f"-# {terms}",
        colour=parts.PURPLE,
    )


def _explained(fact: str, *notes: str) -> str:
    """Return a line with its notes in small print under it."""
    return lines(fact, f"-# {dotted(*notes)}" if any(notes) else "")


def _some_achievements(feats: int) -> Iterator[str]:
    """Yield the hardest achievements that have been earned, or else the easiest as an invitation."""
    won = earned(feats)
    yield say("🏅 **{won} of {n} achievements**", won=len(won), n=len(ACHIEVEMENTS))
    for each in won[-_ACHIEVEMENTS_SHOWN:]:
        yield "-# " + say("**{name}**: {how}", name=each.name, how=each.how)
    if not won:
        first = next(iter(ACHIEVEMENTS.values()))
        yield "-# " + say("To earn the first, {how}.", how=first.how)


def _rating(profile: Profile) -> Iterator[str]:
    standing, ahead = profile.standing, profile.next_ahead
    if profile.season > 1:
        yield "-# " + say("Season {season}", season=str(profile.season))
    if standing is None:
        yield say("No rating yet. It takes a game against another person, with hints off.")
        return
    facts = {"rating": standing.figure, "rank": standing.rank, "total": profile.rated_people}
    yield f"{MEDALS.get(standing.rank or 0, '📈')} " + say("Rating **{rating}** · **#{rank}** of {total}", **facts)
    if ahead:
        _, name = told_apart([standing, ahead])
        yield how_far_behind(By.RATING, standing, ahead, escape(name))
    if standing.provisional:
        yield "-# " + say(
            "This rating is new. It ranks below the rest until its holder has played {n} different people.",
            n=RIVALS_TO_SETTLE,
        )


def _all_time_note(profile: Profile) -> str:
    """Say that the figures below are of all time, once there has been more than one season."""
    lifetime = profile.career.lifetime
    if profile.season == 1:
        return ""
    rating = say("rating {rating}", rating=lifetime.points) if lifetime.games else ""
    return "-# " + dotted(say("All time"), rating)


def _chart(profile: Profile) -> tuple[Item, str]:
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
    caption = "-# " + say("The rating, game by game. Everyone starts at {start}.", start=START)
    return picture(CHART_NAME, alt_text), caption


def _form(words: Phrase, form: Form) -> str:
    share = say("{rate} won", rate=percent(form.wins / form.games))
    streaks = say("Wins in a row: {now} now, {best} at best", now=form.streak, best=form.best_streak)
    result = _explained(say(words, n=form.wins, games=form.games), share, _draws(form.draws))
    return _explained(result, streaks if form.wins else "")


def _head_to_head(record: HeadToHead, rival: str) -> str:
    facts = {"name": rival, "ahead": record.ahead, "behind": record.behind}
    if record.ahead > record.behind:
        score = say("**{ahead}–{behind}** ahead of {name}", **facts)
    elif record.ahead < record.behind:
        score = say("**{ahead}–{behind}** behind {name}", **facts)
    else:
        score = say("**{ahead}–{behind}**, level with {name}", **facts)
    return _explained(f"⚔️ {score}", say("In their games together"), _draws(record.level))


def _draws(draws: int) -> str:
    return say("{n} draw", "{n} draws", n=draws) if draws else ""


def _dice(profile: Profile, with_ranks: bool) -> Iterator[str]:
    totals = profile.career.totals
    if totals.turns:
        yield "📊 " + say("Average turn: **{points}**", points=round(totals.points / totals.turns))
    for scoring, line in profile.best_turns.items():
        rank = say("#{rank} in this server", rank=line.rank) if with_ranks else ""
        best = "🚀 " + say("Best turn: **{points}**", points=line.figure)
        yield _explained(best, capital(division_name(scoring)), rank)
    if totals.rolls:
        farkles = say("Farkles: **{share}** of rolls", share=percent(totals.farkles / totals.rolls, 1))
        luck = say(
            "Nothing scored in {farkles} of {n} roll. Average luck would give {expected}.",
            "Nothing scored in {farkles} of {n} rolls. Average luck would give {expected}.",
            farkles=totals.farkles,
            n=totals.rolls,
            expected=percent(totals.expected_farkles / totals.rolls, 1),
        )
        yield _explained(f"💥 {farkles}", luck)
    hot_dice = say("Hot dice: **{times}**", times=totals.hot_dice)
    yield _explained(f"🔥 {hot_dice}", say("Times that all the dice scored"))


def _accuracy(accuracy: Accuracy) -> str:
    if not accuracy.decisions:
        if accuracy.unsolved:
            return say("Accuracy: the coach is still working out the best moves. Ask again in a minute.")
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
