"""What the board becomes when the game ends."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from farkle_bot.engine.game import Game
from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.achievements import earned
from farkle_bot.model.match import Award, Match, Reason, Status
from farkle_bot.ui import parts
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.board import game_number
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import last_turn, placing, score_lines
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, beside, button, card, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import countdown, dotted, lines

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
_FEATS_NAMED = 3


def result(match: Match, game: Game, look: Look) -> ui.LayoutView:
    awards: dict[int, list[str]] = {}
    for award in match.awards:
        for words in worded(award):
            awards.setdefault(award.seat, []).append(words)
    best_first = sorted(awards, key=lambda seat: placing(game, seat))
    names = short_names(match, look)
    void = match.status is Status.VOID
    return card(
        lines(f"## {_verdict(match, game, look)}", _best_moment(match, look), score_lines(match, game, look)),
        say("🚫 **A moderator voided this result.** It does not count.") if void else "",
        _who_it_counts_for(match, look),
        _stand_ins(match, look),
        "\n".join(f"-# {line}" for line in last_turn(match, game, look)) if game.previous else "",
        "\n".join(f"**{names[seat]}**: {' · '.join(awards[seat])}" for seat in best_first),
        row(*_buttons(match)),
        _small_print(match, _proof(match, look)),
        colour=parts.GOLD if match.winners and not void else parts.GREY,
    )


def called_off(match: Match, look: Look) -> ui.LayoutView:
    title, why = (
        say("Game called off") if match.game else say("Lobby closed"),
        REASONS[match.reason] if match.reason else "",
    )
    return card(
        f"### {title}\n{say(why)} " + say("It counts for nobody."),
        score_lines(match, match.game, look) if match.game else "",
        row(button(say("Verify"), "verify", match.id)) if match.thrown else "",
        _small_print(match, lines("-# " + say("`/farkle start` opens a new game."), _proof(match, look))),
        colour=parts.GREY,
    )


def _verdict(match: Match, game: Game, look: Look) -> str:
    winners = [look.name(match, seat) for seat in match.winners]
    if len(game.seats) == 1:
        facts = {"points": game.seats[0].score, "n": game.seats[0].turns}
        if match.traits.in_bracket:
            return say("🎯 Run over: {points} in {n} turn", "🎯 Run over: {points} in {n} turns", **facts)
        if match.traits.shared_seed:
            return say("🎯 Daily run over: {points} in {n} turn", "🎯 Daily run over: {points} in {n} turns", **facts)
        return say("🎯 Practice over: {points} in {n} turn", "🎯 Practice over: {points} in {n} turns", **facts)
    if match.is_uncontested:
        return say("Walkover") if match.traits.in_bracket and not match.nobody_came else say("No contest")
    if len(winners) == 1:
        return say("🏆 {name} wins!", name=winners[0])
    return say("🤝 A draw between {names}", names=winners) if winners else say("No winner")


def _who_it_counts_for(match: Match, look: Look) -> str:
    if match.is_uncontested and not match.thrown:
        return "-# " + say("No dice were thrown, so it counts for nobody.")
    if match.traits.one_phone:
        return "-# " + say("A game with guests is not ranked.")
    if len(match.players) == 1 or not match.uncounted:
        return ""
    causes = {Phrase("{names} never rolled."): match.no_shows, Phrase("{names} joined late."): match.late}
    why = [say(cause, names=[look.name(match, seat) for seat in seats]) for cause, seats in causes.items() if seats]
    return " ".join(
        ["-#", *why, say("It counts only among the others.") if match.is_ranked else say("It counts for nobody.")]
    )


def _stand_ins(match: Match, look: Look) -> str:
    names = [look.name(match, seat) for seat in match.stood_in]
    return "-# " + say("💤 No win or rating is gained with a computer's help: {names}.", names=names) if names else ""


def _best_moment(match: Match, look: Look) -> str:
    if not match.best_bank or match.is_uncontested:
        return ""
    seat, points = match.best_bank
    if len(match.players) == 1:
        return say("✨ Best turn: **{points}**", points=points)
    return say("✨ Best turn: **{points}** by {name}", points=points, name=short_names(match, look)[seat])


def _buttons(match: Match) -> list[Item]:
    looking_back = [button(say("Review"), "review", match.id), button(say("Verify"), "verify", match.id)]
    if match.traits.shared_seed:
        ranking = ("cup-bracket", match.tournament_id) if match.tournament_id else ("daily", match.id)
        return [button(say("Ranking"), *ranking, style=ButtonStyle.primary), *looking_back]
    rematch = button(say("Rematch"), "rematch", match.id, style=ButtonStyle.primary)
    return looking_back if match.traits.in_bracket else [rematch, *looking_back]


def worded(award: Award) -> Iterator[str]:
    if award.text:
        yield award.text
    if award.rating is not None and award.change is None:
        yield say("rating stays {rating} (too many rematches today)", rating=award.rating)
    elif award.rating is not None:
        change = f"{award.change:+}".replace("-", "−") if award.change else "±0"
        yield say("rating {rating} ({change})", rating=award.rating, change=change)
    if feats := earned(award.feats):
        names = ", ".join(say(feat.name) for feat in feats[:_FEATS_NAMED])
        if (more := len(feats) - _FEATS_NAMED) > 0:
            yield say("🏅 {names} and {n} more", names=names, n=more)
        else:
            yield f"🏅 {names} ({say(feats[0].how)})" if len(feats) == 1 else f"🏅 {names}"


def _proof(match: Match, look: Look) -> str:
    line = f"-# {dotted(game_number(match), summary(match.rules))}"
    if match.sealed_until and match.is_sealed(look.now.calendar):
        return f"{line}\n-# " + say("The seed is revealed {soon}.", soon=countdown(match.sealed_until))
    return line


def _small_print(match: Match, text: str) -> Item | str:
    """Outside a server some players have not added the app, and so have no `/farkle privacy`."""
    is_open_to_anyone = match.traits.by_token and not match.traits.private
    return beside(text, button(say("Your data"), "privacy")) if is_open_to_anyone else text
