"""The message that ends a game: who won, how, and what it brought them."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.achievements import Achievement, earned
from farkle_bot.model.match import Match, Reason, Status
from farkle_bot.model.match_parts import Award
from farkle_bot.model.race import race_of
from farkle_bot.model.recap import Recap
from farkle_bot.model.timing import Moment
from farkle_bot.model.view import Occasion, ResultView, Verdict, result_view
from farkle_bot.ui import parts
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.race import Names, finished_race, names_of
from farkle_bot.ui.game.race_chart import PICTURE_NAME
from farkle_bot.ui.game.story import story
from farkle_bot.ui.language import listing, number, say
from farkle_bot.ui.parts import Item, beside, button, divided, frame, message, picture, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import capital, countdown, dotted, game_number, known_dice_note, lines, unbroken

REASONS = {
    Reason.AGREED: Phrase("Its players agreed to stop."),
    Reason.MODERATOR: Phrase("A moderator stopped it."),
    Reason.UNPLAYED: Phrase("It was stopped before any dice were thrown."),
    Reason.IDLE: Phrase("Nobody played for too long."),
    Reason.TOURNAMENT_CANCELLED: Phrase("Its tournament was cancelled."),
    Reason.CHANNEL_GONE: Phrase("Its channel was deleted."),
    Reason.BOT_REMOVED: Phrase("The bot was removed from the server."),
    Reason.NO_ACCESS: Phrase("The bot could no longer post in this channel."),
}
JUDGES_RUN = Phrase("You moderated this day's runs, so yours counts for your streak but is not ranked.")
_LONE_ENDINGS = {
    Occasion.PRACTICE: Phrase("🎯 Practice over: {points} in {n} turn", "🎯 Practice over: {points} in {n} turns"),
    Occasion.DAILY_RUN: Phrase("🎯 Daily run over: {points} in {n} turn", "🎯 Daily run over: {points} in {n} turns"),
    Occasion.SPRINT: Phrase("🎯 Run over: {points} in {n} turn", "🎯 Run over: {points} in {n} turns"),
}
_ACHIEVEMENTS_NAMED = 6


def result(match: Match, names: Names, faces: Faces, now: Moment, with_picture: bool) -> ui.LayoutView:
    called = names.in_sentences
    notes = lines(_who_it_counts_for(match, called), _stand_ins(match, called), _proof(match, now))
    is_void = match.status is Status.VOID
    return result_message(
        result_view(match),
        names,
        faces,
        with_picture=with_picture,
        notice=say("🚫 **A moderator voided this result.** It does not count.") if is_void else "",
        small_print=_small_print(match, notes),
        rows=_button_rows(match),
    )


def result_message(
    view: ResultView,
    names: Names,
    faces: Faces,
    *,
    with_picture: bool,
    notice: str = "",
    small_print: Item | str,
    rows: Sequence[Item | str],
) -> ui.LayoutView:
    called = names.in_sentences
    alt_text = say("Line chart of the scores, turn by turn, in the colours of the bars above.")
    highlights = lines(*_highlights(view.recap, called, faces))
    rewards = lines(_tally(view, called), *_achievements(view.awards, called), _ratings(view.awards, called))
    return message(
        lines(_verdict(view, called), finished_race(view.race, names, faces, view.winners)),
        picture(PICTURE_NAME, alt_text) if with_picture else "",
        frame(
            notice,
            *divided(*story(view.events, called, faces), highlights, rewards),
            small_print,
            colour=parts.GOLD if view.winners else parts.GREY,
        ),
        *rows,
    )


def called_off(match: Match, context: RenderContext) -> ui.LayoutView:
    top = "### " + (say("Game called off") if match.game else say("Lobby closed"))
    cause = say(REASONS[match.reason] if match.reason else "")
    if match.game:
        names = names_of(match, match.game, context)
        top = lines(top, finished_race(race_of(match.game), names, context.faces, ()))
        if match.traits.shared_seed and match.reason is Reason.IDLE:
            cause = say("⏰ Time ran out for {name}.", name=names.in_sentences[0])
    why = f"{cause} " + say("It counts for nobody.")
    notes = lines("-# " + say("`/farkle start` opens a new game."), _proof(match, context.now))
    verify = row(button(say("Verify"), "verify", match.id)) if match.thrown else ""
    return message(top, frame(why, _small_print(match, notes), colour=parts.GREY), verify)


def _verdict(view: ResultView, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in view.winners]
    match view.verdict:
        case Verdict.ALONE:
            return "## " + say(_LONE_ENDINGS[view.occasion], points=view.race.lanes[0].score, n=view.turns)
        case Verdict.WALKOVER:
            return "## " + say("Walkover")
        case Verdict.NO_CONTEST:
            return "## " + say("No contest")
        case Verdict.DRAW:
            return "## " + say("🤝 A draw between {names}", names=winners)
        case Verdict.WIN:
            margin = "-# " + say("By {n} point", "By {n} points", n=view.margin) if view.margin else ""
            return lines("## " + say("🏆 {name} wins!", name=winners[0]), margin)
        case Verdict.NO_WINNER:
            return "## " + say("No winner")


def _highlights(recap: Recap, names: Sequence[str], faces: Faces) -> Iterator[str]:
    is_alone = len(names) == 1
    if turn := recap.turning_point:
        yield say(
            "🔀 **Turning point:** {name} took the lead for good with {points} in round {round}",
            round=turn.round,
            name=names[turn.seat],
            points=turn.points,
        )
    elif recap.led_throughout:
        yield say("🔀 **No turning point:** nobody else ever led")
    if turn := recap.best_turn:
        if is_alone:
            yield say("✨ **Best turn:** {points}", points=turn.points)
        else:
            yield say("✨ **Best turn:** {points} by {name}", points=turn.points, name=names[turn.seat])
    if turn := recap.worst_farkle:
        if is_alone:
            yield say("💥 **Worst farkle:** {points} lost", points=turn.points)
        else:
            yield say("💥 **Worst farkle:** {points} lost by {name}", points=turn.points, name=names[turn.seat])
        yield faces.text(turn.roll, Finish.FARKLE)


def _tally(view: ResultView, names: Sequence[str]) -> str:
    if not view.tally:
        return ""
    each = [say("{n} win for {name}", "{n} wins for {name}", n=wins, name=names[seat]) for seat, wins in view.tally]
    return say("🔁 **After {n} games:** {wins}", n=view.recap.series_games, wins=each)


def _ratings(awards: Sequence[Award], names: Sequence[str]) -> str:
    rated = []
    for award in awards:
        if award.rating:
            change = f"{award.change:+}".replace("-", "−") if award.change else "±0"
            rated.append(unbroken(f"{names[award.seat]}: {number(award.rating)} ({change})"))
    has_stayed = any(award.rating and award.change is None for award in awards)
    why = "-# " + say("A rating stays as it is after too many rematches in a day.") if has_stayed else ""
    return lines("-# " + say("📈 Ratings: {ratings}", ratings=dotted(*rated)), why) if rated else ""


def _achievements(awards: Sequence[Award], names: Sequence[str]) -> Iterator[str]:
    earners: dict[Achievement, list[str]] = {}
    for award in awards:
        if award.text:
            yield f"**{names[award.seat]}**: {award.text}"
        for achievement in earned(award.feats):
            earners.setdefault(achievement, []).append(names[award.seat])
    for achievement, who in list(earners.items())[:_ACHIEVEMENTS_NAMED]:
        yield f"🏅 {listing(who)}: **{say(achievement.name)}**\n-# {capital(say(achievement.how))}"
    if (more := len(earners) - _ACHIEVEMENTS_NAMED) > 0:
        yield "-# " + say("`/farkle stats` has {n} more.", n=more)


def _who_it_counts_for(match: Match, names: Sequence[str]) -> str:
    if match.status is Status.VOID:
        return ""
    if match.dice_known:
        return known_dice_note()
    if match.setup.by_a_judge:
        return "-# " + say(JUDGES_RUN)
    if match.is_uncontested and not match.thrown:
        return "-# " + say("No dice were thrown, so it counts for nobody.")
    if match.guests:
        return "-# " + say("A game with guests is not ranked.")
    if len(match.players) == 1 or not match.uncounted:
        return ""
    causes = {Phrase("{names} never rolled."): match.no_shows, Phrase("{names} joined late."): match.seating.late}
    why = [say(cause, names=[names[seat] for seat in seats]) for cause, seats in causes.items() if seats]
    effect = say("It counts only among the others.") if match.is_ranked else say("It counts for nobody.")
    return " ".join(["-#", *why, effect])


def _stand_ins(match: Match, names: Sequence[str]) -> str:
    helped = [names[seat] for seat in match.seating.stood_in]
    return "-# " + say("💤 No win or rating is gained with a computer's help: {names}.", names=helped) if helped else ""


def _button_rows(match: Match) -> list[Item]:
    first, *others = _buttons(match)
    if match.location.can_be_shared:
        return [row(first, button(say("Share"), "share", match.id)), row(*others)]
    return [row(first, *others)]


def _buttons(match: Match) -> list[Item]:
    looking_back = [button(say("Review"), "review", match.id), button(say("Verify"), "verify", match.id)]
    if match.traits.shared_seed:
        ranking = ("cup-bracket", match.tournament_id) if match.tournament_id else ("daily", match.id)
        return [button(say("Ranking"), *ranking, style=ButtonStyle.primary), *looking_back]
    rematch = button(say("Rematch"), "rematch", match.id, style=ButtonStyle.primary)
    return looking_back if match.traits.in_bracket else [rematch, *looking_back]


def _proof(match: Match, now: Moment) -> str:
    line = f"-# {dotted(game_number(match.id), summary(match.rules))}"
    if match.dice.sealed_until and match.is_sealed(now.calendar):
        return f"{line}\n-# " + say("The seed is revealed {soon}.", soon=countdown(match.dice.sealed_until))
    return line


def _small_print(match: Match, text: str) -> Item | str:
    is_open_to_anyone = match.location.by_token and not match.location.is_private
    return with_your_data(text) if is_open_to_anyone else text


def with_your_data(text: str) -> Item:
    """Add a Your data button. Outside servers, a player who has not added the app has no `/farkle privacy`."""
    return beside(text, button(say("Your data"), "privacy"))
