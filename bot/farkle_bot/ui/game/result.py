"""What the board becomes when the game ends."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from farkle_bot.engine.game import Game
from farkle_bot.league.achievements import earned
from farkle_bot.model.match import Award, Match, Reason, Status
from farkle_bot.ui import parts
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.scores import last_turn, score_lines
from farkle_bot.ui.parts import Item, button, card, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import count, countdown, listing

REASONS = {
    Reason.AGREED: "Its players agreed to stop.",
    Reason.MODERATOR: "A moderator stopped it.",
    Reason.UNPLAYED: "It was stopped before any dice were thrown.",
    Reason.IDLE: "Nobody played for too long.",
    Reason.TOURNAMENT_CANCELLED: "Its tournament was cancelled.",
    Reason.CHANNEL_GONE: "Its channel was deleted.",
    Reason.BOT_REMOVED: "The bot was removed from the server.",
    Reason.NO_ACCESS: "The bot could no longer post in this channel.",
}
_FEATS_NAMED = 3


def result(match: Match, game: Game, look: Look) -> ui.LayoutView:
    awards: dict[int, list[str]] = {}
    for award in match.awards:
        for words in worded(award):
            awards.setdefault(award.seat, []).append(words)
    best_first = sorted(awards, key=lambda seat: (game.seats[seat].resigned, -game.seats[seat].score))
    names = short_names(match, look)
    void = match.status is Status.VOID
    return card(
        f"## {_verdict(match, game, look)}{_best_moment(match, look)}\n{score_lines(match, game, look)}",
        "🚫 **A moderator voided this result.** It does not count." if void else "",
        _who_it_counts_for(match, look),
        _stand_ins(match, look),
        "\n".join(f"-# {line}" for line in last_turn(match, game, look)) if game.previous else "",
        "\n".join(f"**{names[seat]}**: {' · '.join(awards[seat])}" for seat in best_first),
        row(*_buttons(match)),
        _proof(match, look),
        colour=parts.GOLD if match.winners and not void else parts.GREY,
    )


def called_off(match: Match, look: Look) -> ui.LayoutView:
    why = REASONS[match.reason] if match.reason else ""
    return card(
        f"### {'Game called off' if match.game else 'Lobby closed'}\n{why} It counts for nobody.",
        score_lines(match, match.game, look) if match.game else "",
        row(button("Verify", "verify", match.id)) if match.thrown else "",
        f"-# `/farkle start` opens a new game.\n{_proof(match, look)}",
        colour=parts.GREY,
    )


def _verdict(match: Match, game: Game, look: Look) -> str:
    winners = [look.name(match, seat) for seat in match.winners]
    if len(game.seats) == 1:
        seat = game.seats[0]
        what = "Daily run" if match.traits.shared_seed else "Practice"
        return f"🎯 {what} over: {seat.score:,} in {count(seat.turns, 'turn')}"
    if match.is_uncontested:
        return "Walkover" if match.traits.in_bracket and not match.nobody_came else "No contest"
    if not winners:
        return "No winner"
    return f"🏆 {winners[0]} wins!" if len(winners) == 1 else f"🤝 A draw between {listing(winners)}"


def _who_it_counts_for(match: Match, look: Look) -> str:
    if match.is_uncontested and not match.thrown:
        return "-# No dice were thrown, so it counts for nobody."
    if match.traits.one_phone:
        return "-# A game with guests is not ranked."
    if len(match.players) == 1 or not match.uncounted:
        return ""
    causes = {"never rolled": match.no_shows, "joined late": match.late}
    why = [f"{listing([look.name(match, seat) for seat in seats])} {cause}" for cause, seats in causes.items() if seats]
    return f"-# {'; '.join(why)}, so it counts {'only among the others' if match.is_ranked else 'for nobody'}."


def _stand_ins(match: Match, look: Look) -> str:
    names = listing([look.name(match, seat) for seat in match.stood_in])
    return names and f"-# 💤 No win or rating is gained with a computer's help: {names}."


def _best_moment(match: Match, look: Look) -> str:
    if not match.best_bank or match.is_uncontested:
        return ""
    seat, points = match.best_bank
    return f"\n✨ Best turn: **{points:,}**" + (f" by {short_names(match, look)[seat]}" * (len(match.players) > 1))


def _buttons(match: Match) -> list[Item]:
    looking_back = [button("Review", "review", match.id), button("Verify", "verify", match.id)]
    if match.traits.shared_seed:
        return [button("Ranking", "daily", match.id, style=ButtonStyle.primary), *looking_back]
    rematch = button("Rematch", "rematch", match.id, style=ButtonStyle.primary)
    return looking_back if match.traits.in_bracket else [rematch, *looking_back]


def worded(award: Award) -> Iterator[str]:
    if award.text:
        yield award.text
    if award.rating is not None and award.change is None:
        yield f"rating stays {award.rating:,} (too many rematches today)"
    elif award.rating is not None:
        yield f"rating {award.rating:,} ({f'{award.change:+}'.replace('-', '−') if award.change else '±0'})"
    if feats := earned(award.feats):
        names, more = ", ".join(feat.name for feat in feats[:_FEATS_NAMED]), len(feats) - _FEATS_NAMED
        yield f"🏅 {names}" + (f" ({feats[0].how})" if len(feats) == 1 else f" and {more} more" if more > 0 else "")


def _proof(match: Match, look: Look) -> str:
    line = f"-# Game {match.id} · {summary(match.rules)}"
    if match.sealed_until and match.is_sealed(look.now.calendar):
        return f"{line}\n-# The seed is revealed {countdown(match.sealed_until)}."
    return line
