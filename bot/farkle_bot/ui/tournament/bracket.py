"""A knockout's bracket, with a line for each table."""

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league import brackets
from farkle_bot.model.match import Status
from farkle_bot.model.tournament import Outcome, Pairing, Phase, Tournament
from farkle_bot.ui import parts
from farkle_bot.ui.language import number, say
from farkle_bot.ui.parts import button, card, divider, row
from farkle_bot.ui.text import dotted, lines
from farkle_bot.ui.tournament import common
from farkle_bot.ui.tournament.common import COLOURS, NameOf, fits, fitted, names

_MOST_LINES = 24  # A phone shows about this many. Past them, earlier rounds are left to buttons.
_SMALL_TABLE = 4  # At a bigger one, a row of scores could not be matched with a row of names.
_HOLD_UPS = {
    Status.LOBBY: Phrase(
        "⏳ The next table waits for the **lobby** that is open in this channel. "
        "Its host or a moderator can close it with `/farkle stop`."
    ),
    Status.PLAYING: Phrase("⏳ The next table waits for another **game** in this channel to end."),
}
_OUTCOMES = {
    Outcome.ALL_ALIKE: Phrase("all alike wins"),
    Outcome.ROLL_OFF: Phrase("roll-off"),
    Outcome.INTERRUPTED: Phrase("interrupted"),
}


def bracket(tournament: Tournament, nameless: bool) -> ui.LayoutView:
    body, hidden = _newest_rounds(tournament, nameless)
    earlier = [button(round_name(tournament, index), "cup-round", tournament.id, index) for index in range(hidden)]
    is_waiting = tournament.is_live and any(pairing.is_waiting for _, pairing in tournament.undecided())
    return card(
        _headline(tournament, names(tournament, nameless=nameless)),
        say(_HOLD_UPS[tournament.waits_for]) if is_waiting and tournament.waits_for else "",
        divider() if body else "",
        body,
        row(*earlier) if earlier else "",
        common.controls(tournament) if tournament.is_live else "",
        common.footer(tournament, nameless),
        colour=COLOURS[tournament.phase],
    )


def round_card(tournament: Tournament, index: int) -> ui.LayoutView:
    return card(fitted(tournament, lambda name: _round(tournament, index, name), False), colour=parts.PURPLE)


def round_name(tournament: Tournament, index: int) -> str:
    tables = len(tournament.rounds[index])
    if tables == 1:
        return say("Final")
    if brackets.rounds_for(tables, tournament.table_size) == 1:
        return say("Semi-finals")
    return say("Round {round}", round=index + 1)


def _headline(tournament: Tournament, name: NameOf) -> str:
    if tournament.cause:
        return common.cancelled(tournament)
    entered = sum(len(pairing.players) for pairing in tournament.rounds[0])
    if tournament.champion is not None:
        return lines(
            "## " + say("🏆 {name} is the champion!", name=name(tournament.champion)),
            say("The last one standing of {n}.", n=entered),
        )
    if tournament.phase is Phase.FINISHED:
        return lines("## " + say("Tournament over"), common.no_champion(tournament))
    so_far = len(tournament.rounds)
    rounds = so_far + brackets.rounds_for(len(tournament.rounds[-1]), tournament.table_size)
    facts = {"round": so_far, "rounds": rounds, "left": len(tournament.contenders), "entered": entered}
    return lines(common.title(tournament), say("Round {round} of {rounds} · {left} of {entered} still in", **facts))


def _newest_rounds(tournament: Tournament, nameless: bool) -> tuple[str, int]:
    """Return the current round with as many before it as fit, and the number of rounds left out."""
    total = len(tournament.rounds)
    if not total:
        return "", 0
    whole = names(tournament, nameless=nameless)
    for first in range(total - 1):
        text = "\n".join(_round(tournament, index, whole) for index in range(first, total))
        if fits(text) and _lines_on_a_phone(tournament, first) <= _MOST_LINES:
            return text, first
    return fitted(tournament, lambda name: _round(tournament, total - 1, name), nameless), total - 1


def _lines_on_a_phone(tournament: Tournament, first: int) -> int:
    """Estimate the length of the rounds from `first` on: a line for each heading, and one for each two names."""
    return sum(1 + sum(len(pairing.players) for pairing in tables) // 2 for tables in tournament.rounds[first:])


def _round(tournament: Tournament, index: int, plain: NameOf) -> str:
    tables = tournament.rounds[index]

    def name(player: int) -> str:
        is_last = not any(player in each.players for later in tournament.rounds[index + 1 :] for each in later)
        has_left = any(player in each.left for each in tables)
        is_out = has_left or (tournament.entrants[player].withdrawn and is_last)
        return f"~~{plain(player)}~~" if is_out else plain(player)

    rows = [_table(tournament, pairing, name) for pairing in tables if pairing.outcome is not Outcome.BYE]
    if byes := [name(pairing.players[0]) for pairing in tables if pairing.outcome is Outcome.BYE]:
        rows.append(say("⏭️ Bye: {names}", "⏭️ Byes: {names}", names=", ".join(byes), n=len(byes)))
    return "\n".join([f"### {round_name(tournament, index)}", *rows])


def _table(tournament: Tournament, pairing: Pairing, name: NameOf) -> str:
    is_big = len(pairing.players) > _SMALL_TABLE
    seated = (", " if is_big else f" {say('vs')} ").join(map(name, pairing.players))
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
    how = say(_OUTCOMES.get(pairing.outcome, ""))
    if is_big and any(pairing.scores):
        others = (f"{name(index)}\N{NO-BREAK SPACE}{number(scores[index])}" for index in losers)
        winner = dotted(f"✅ **{name(pairing.winner)}**", number(scores[pairing.winner]), how)
        return lines(winner, "-# " + dotted(*others))
    walkover = Phrase("✅ **{name}** has a walkover against {names}")
    beat = walkover if pairing.outcome is Outcome.WALKOVER else Phrase("✅ **{name}** beat {names}")
    notes = [say(beat, name=name(pairing.winner), names=[name(index) for index in losers])]
    if any(pairing.scores):
        notes.append("–".join(number(scores[index]) for index in (pairing.winner, *losers)))
    return dotted(*notes, how)
