"""A knockout's bracket, with a line for each table."""

from collections.abc import Iterator

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league import brackets
from farkle_bot.model.match import Status
from farkle_bot.model.tournament import Outcome, Pairing, Phase, Tournament
from farkle_bot.ui import parts
from farkle_bot.ui.language import number, say
from farkle_bot.ui.parts import Item, button, card, row, rule
from farkle_bot.ui.text import dotted, lines
from farkle_bot.ui.tournament.common import (
    COLOURS,
    Names,
    cancelled,
    controls,
    fits,
    fitted,
    footer,
    names,
    no_champion,
    title,
)

_SHORT_ENOUGH_FOR_A_PHONE = 24  # Lines. Past this, earlier rounds are left to buttons.
_HOLD_UPS = {
    Status.LOBBY: Phrase(
        "⏳ The next table waits for the **lobby** that is open in this channel. "
        "Its host or a moderator can close it with `/farkle stop`."
    ),
    Status.PLAYING: Phrase("⏳ The next table waits for another **game** in this channel to end."),
}
_WALKOVER = Phrase("✅ **{name}** has a walkover against {names}")
_OUTCOMES = {
    Outcome.ALL_ALIKE: Phrase("all alike wins"),
    Outcome.ROLL_OFF: Phrase("roll-off"),
    Outcome.INTERRUPTED: Phrase("interrupted"),
}


def bracket(tournament: Tournament, nameless: bool) -> ui.LayoutView:
    body, hidden = _newest_rounds(tournament, nameless)
    return card(
        cancelled(tournament) if tournament.cause else _headline(tournament, names(tournament, nameless=nameless)),
        _hold_up(tournament),
        rule() if body else "",
        body,
        *_controls(tournament, hidden),
        footer(tournament, nameless),
        colour=COLOURS[tournament.phase],
    )


def round_card(tournament: Tournament, index: int) -> ui.LayoutView:
    return card(fitted(tournament, lambda name: _round(tournament, index, name), False), colour=parts.PURPLE)


def round_name(tournament: Tournament, index: int) -> str:
    tables = len(tournament.rounds[index])
    if tables == 1:
        return say("Final")
    return (
        say("Semi-finals")
        if brackets.rounds_for(tables, tournament.table_size) == 1
        else say("Round {round}", round=index + 1)
    )


def _headline(tournament: Tournament, name: Names) -> str:
    entered = sum(len(pairing.players) for pairing in tournament.rounds[0])
    if tournament.champion is not None:
        return lines(
            "## " + say("🏆 {name} is the champion!", name=name(tournament.champion)),
            say("The last one standing of {n}.", n=entered),
        )
    if tournament.phase is Phase.FINISHED:
        return lines("## " + say("Tournament over"), no_champion(tournament))
    so_far = len(tournament.rounds)
    rounds = so_far + brackets.rounds_for(len(tournament.rounds[-1]), tournament.table_size)
    facts = {"round": so_far, "rounds": rounds, "left": len(tournament.contenders), "entered": entered}
    return lines(title(tournament), say("Round {round} of {rounds} · {left} of {entered} still in", **facts))


def _hold_up(tournament: Tournament) -> str:
    is_waiting = tournament.is_live and any(pairing.is_waiting for _, pairing in tournament.undecided())
    return say(_HOLD_UPS[tournament.waits_for]) if is_waiting and tournament.waits_for else ""


def _newest_rounds(tournament: Tournament, nameless: bool) -> tuple[str, int]:
    """The current round and as many before it as read well, and how many that leaves out."""
    total = len(tournament.rounds)
    if not total:
        return "", 0
    whole = names(tournament, nameless=nameless)
    for first in range(total - 1):
        text = "\n".join(_round(tournament, index, whole) for index in range(first, total))
        if fits(text) and text.count("\n") < _SHORT_ENOUGH_FOR_A_PHONE:
            return text, first
    return fitted(tournament, lambda name: _round(tournament, total - 1, name), nameless), total - 1


def _round(tournament: Tournament, index: int, plain: Names) -> str:
    def name(player: int) -> str:
        is_last = not any(player in each.players for later in tournament.rounds[index + 1 :] for each in later)
        return f"~~{plain(player)}~~" if tournament.entrants[player].withdrawn and is_last else plain(player)

    tables = tournament.rounds[index]
    rows = [_table(tournament, pairing, name) for pairing in tables if pairing.outcome is not Outcome.BYE]
    if byes := [name(pairing.players[0]) for pairing in tables if pairing.outcome is Outcome.BYE]:
        rows.append(say("⏭️ Bye: {names}", "⏭️ Byes: {names}", names=", ".join(byes), n=len(byes)))
    return "\n".join([f"### {round_name(tournament, index)}", *rows])


def _table(tournament: Tournament, pairing: Pairing, name: Names) -> str:
    seated = f" {say('vs')} ".join(map(name, pairing.players))
    if pairing.outcome is None:
        if not tournament.is_live:
            return f"▫️ {seated}"
        if pairing.game_id is None:
            return dotted(f"⏳ {seated}", say("waiting"))
        where = f"<#{pairing.thread_id}>" if pairing.thread_id else say("playing here")
        return dotted(f"⏸️ {seated}", where, say("paused")) if pairing.paused else f"🎲 {seated} · {where}"
    if pairing.void and pairing.winner is not None:
        return dotted(f"🚫 {seated}", say("voided, so {name} cannot be champion", name=name(pairing.winner)))
    if pairing.winner is None:
        return dotted(f"💤 {seated}", say("nobody came"))
    losers = [index for index in pairing.players if index != pairing.winner]
    scores = dict(zip(pairing.players, pairing.scores, strict=False))
    losers.sort(key=lambda index: -scores.get(index, 0))
    beat = _WALKOVER if pairing.outcome is Outcome.WALKOVER else Phrase("✅ **{name}** beat {names}")
    notes = [say(beat, name=name(pairing.winner), names=[name(index) for index in losers])]
    if any(pairing.scores):
        notes.append("–".join(number(scores[index]) for index in (pairing.winner, *losers)))
    return dotted(*notes, say(_OUTCOMES.get(pairing.outcome, "")))


def _controls(tournament: Tournament, hidden: int) -> Iterator[Item]:
    at = tournament.id
    if hidden:
        yield row(*(button(round_name(tournament, index), "cup-round", at, index) for index in range(hidden)))
    if tournament.is_live:
        yield controls(tournament)
