"""A tournament's message: the sign-up sheet, and then the bracket, with a line for each table."""

from collections.abc import Callable, Iterator

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league import brackets
from farkle_bot.league.brackets import FEWEST_PLAYERS, MOST_PLAYERS, TABLE_SIZES
from farkle_bot.model.match import Status
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Outcome, Pairing, Phase, Tournament
from farkle_bot.ui import names as naming
from farkle_bot.ui import parts
from farkle_bot.ui.language import number, say
from farkle_bot.ui.names import NAME_LENGTH, escape, numbered, told_apart
from farkle_bot.ui.parts import Item, button, card, custom_id, row, rule
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import countdown, dotted, duration, lines

Names = Callable[[int], str]

# Discord takes 4,000 characters a message, and is reported to fail at about 10,000 bytes. The rest is the frame's.
_MOST_CHARACTERS = 3_200
_MOST_BYTES = 8_000
_SHORT_ENOUGH_FOR_A_PHONE = 24  # Lines. Past this, earlier rounds are left to buttons.
_NAME_LENGTHS = (NAME_LENGTH, 24, 18, 14, 10, 6, 3)
_ONE_NAME_A_LINE = 12
_CAUSES = {
    Cause.ORGANISER: Phrase("Its organiser cancelled it."),
    Cause.MODERATOR: Phrase("A moderator cancelled it."),
    Cause.NEVER_BEGAN: Phrase("Nobody started it within a week."),
    Cause.CHANNEL_LOST: Phrase("The bot could no longer use this channel."),
}
_OUTDATED = Phrase(
    "⚠️ The server's settings have changed since sign-up opened. This tournament keeps its own, shown below."
)
_HOLD_UPS = {
    Status.LOBBY: Phrase(
        "⏳ The next table waits for the **lobby** that is open in this channel. "
        "Its host or a moderator can close it with `/farkle stop`."
    ),
    Status.PLAYING: Phrase("⏳ The next table waits for another **game** in this channel to end."),
}
_WALKOVER = Phrase("✅ **{name}** has a walkover against {names}")
_OUTCOMES = {Outcome.ROLL_OFF: Phrase("roll-off"), Outcome.INTERRUPTED: Phrase("interrupted")}
COLOURS = {Phase.PLAYING: parts.PURPLE, Phase.FINISHED: parts.GOLD, Phase.CANCELLED: parts.GREY}


def tournament_card(tournament: Tournament, now: Moment, *, nameless: bool = False) -> ui.LayoutView:
    """`nameless` is for when a server's filter has refused the message because of someone's name."""
    if tournament.phase is Phase.SIGN_UP:
        return _sign_up(tournament, now, nameless)
    body, hidden = _newest_rounds(tournament, nameless)
    return card(
        _headline(tournament, names(tournament, nameless=nameless)),
        _hold_up(tournament),
        rule() if body else "",
        body,
        *_controls(tournament, hidden),
        _footer(tournament, nameless),
        colour=COLOURS[tournament.phase],
    )


def round_card(tournament: Tournament, index: int) -> ui.LayoutView:
    return card(_fitted(tournament, lambda name: _round(tournament, index, name), False), colour=parts.PURPLE)


def tournament_number(tournament: Tournament) -> str:
    return say("Tournament {id}", id=str(tournament.id))


def round_name(tournament: Tournament, index: int) -> str:
    tables = len(tournament.rounds[index])
    if tables == 1:
        return say("Final")
    return (
        say("Semi-finals")
        if brackets.rounds_for(tables, tournament.table_size) == 1
        else say("Round {round}", round=index + 1)
    )


def names(tournament: Tournament, length: int = NAME_LENGTH, *, nameless: bool = False) -> Names:
    """Entrants' names by their numbers, cut to `length` and safe to show."""
    if nameless:
        return naming.nameless
    whole = told_apart(tournament.entrants)
    cut = numbered(name if len(name) <= length else f"{name[: length - 1]}…" for name in whole)
    return lambda index: escape(cut[index])


def _sign_up(tournament: Tournament, now: Moment, nameless: bool) -> ui.LayoutView:
    players, at = tournament.contenders, tournament.id
    between = "\n" if len(players) <= _ONE_NAME_A_LINE else " · "
    sheet = _fitted(tournament, lambda name: between.join(f"🙂 {name(index)}" for index in players), nameless)
    missing = FEWEST_PLAYERS - len(players)
    status = say("{n} more needed", n=missing) if missing > 0 else _length(len(players), tournament.table_size)
    where = (
        say("Each table plays in its own thread.")
        if tournament.threads
        else say("Tables play here, one after another.")
    )
    lapses = countdown(now.on_calendar(tournament.sign_up_until))
    sizes = [
        SelectOption(
            label=say("Tables of {n}", n=size) if size == 2 else say("Tables of up to {n}", n=size),
            description=_length(max(len(players), FEWEST_PLAYERS), size),
            value=str(size),
            default=size == tournament.table_size,
        )
        for size in TABLE_SIZES
    ]
    return card(
        lines(
            "## " + say("🏆 Farkle tournament"),
            say("Press **Join** to play. Each table's winner goes through, until one is left."),
        ),
        say(_OUTDATED) if tournament.settings_changed else "",
        rule(),
        lines(dotted(f"**{say('{n} player', '{n} players', n=len(players))}**", status), sheet),
        row(
            button(say("Join"), "cup-join", at, style=ButtonStyle.success, enabled=len(players) < MOST_PLAYERS),
            button(say("Leave"), "cup-leave", at),
        ),
        row(
            button(say("Start"), "cup-start", at, style=ButtonStyle.primary),
            button(say("Organise"), "cup-organise", at),
        ),
        row(ui.Select(custom_id=custom_id("cup-size", at), options=sizes)),
        " ".join(
            [
                "-#",
                say("{least} to {n} players.", least=FEWEST_PLAYERS, n=MOST_PLAYERS),
                where,
                say("The organiser presses Start; sign-up lapses {soon}.", soon=lapses),
            ]
        )
        + f"\n{_footer(tournament, nameless)}",
    )


def _length(players: int, size: int) -> str:
    rounds, games = brackets.rounds_for(players, size), brackets.games_for(players, size)
    return dotted(say("{n} game", "{n} games", n=games), say("{n} round", "{n} rounds", n=rounds))


def _headline(tournament: Tournament, name: Names) -> str:
    if tournament.cause:
        return f"## {say('Tournament cancelled')}\n{say(_CAUSES[tournament.cause])} " + say(
            "`/farkle tournament` opens a new one."
        )
    entered = sum(len(pairing.players) for pairing in tournament.rounds[0])
    if tournament.champion is not None:
        return lines(
            "## " + say("🏆 {name} is the champion!", name=name(tournament.champion)),
            say("The last one standing of {n}.", n=entered),
        )
    if tournament.phase is Phase.FINISHED:
        return "## " + say("Tournament over\nNobody was left to play, so there is no champion.")
    so_far = len(tournament.rounds)
    rounds = so_far + brackets.rounds_for(len(tournament.rounds[-1]), tournament.table_size)
    facts = {"round": so_far, "rounds": rounds, "left": len(tournament.contenders), "entered": entered}
    return lines(
        "## " + say("🏆 Farkle tournament"), say("Round {round} of {rounds} · {left} of {entered} still in", **facts)
    )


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
        if _fits(text) and text.count("\n") < _SHORT_ENOUGH_FOR_A_PHONE:
            return text, first
    return _fitted(tournament, lambda name: _round(tournament, total - 1, name), nameless), total - 1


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
        yield row(button(say("Withdraw"), "cup-withdraw", at), button(say("Organise"), "cup-organise", at))


def _footer(tournament: Tournament, nameless: bool) -> str:
    organiser = "" if nameless else say("organised by {name}", name=escape(naming.name_of(tournament.organiser)))
    rules = dotted(summary(tournament.rules), say("{time} a move", time=duration(tournament.timer)))
    return f"-# {dotted(tournament_number(tournament), organiser)}\n-# {rules}"


def _fitted(tournament: Tournament, write: Callable[[Names], str], nameless: bool) -> str:
    """The text with the longest names that fit."""
    texts = (write(names(tournament, length, nameless=nameless)) for length in _NAME_LENGTHS[:-1])
    return next(filter(_fits, texts), None) or write(names(tournament, _NAME_LENGTHS[-1], nameless=nameless))


def _fits(text: str) -> bool:
    # Counted in UTF-16, where an emoji is two, in case Discord does.
    return len(text.encode("utf-16-le")) <= 2 * _MOST_CHARACTERS and len(text.encode()) <= _MOST_BYTES
