"""An open table's card and announcements. It is a plain evening, so they use none of a contest's words."""

from collections.abc import Iterable, Iterator, Sequence

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model import timing
from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Cause, Notice, Phase, Place, Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.names import escape, name_of
from farkle_bot.ui.parts import GOLD, GREEN, GREY, Item, button, card, divided, divider, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import and_more, appointment, board_link, countdown, dotted, duration, lines
from farkle_bot.ui.tournament.common import CAUSES, Announcement, NameOf, fitted, paused_note, title

_IN_THE_TALLY = 16
_EVERY = {1: Phrase("Every day"), 7: Phrase("Every week")}


def table_card(tournament: Tournament, nameless: bool) -> ui.LayoutView:
    nights = [button(say("Game nights"), "nights")] if tournament.night_id else []
    footer = "-# " + summary(tournament.rules)
    if tournament.phase is Phase.SIGN_UP:
        start = button(say("Start"), "cup-start", tournament.id, style=ButtonStyle.primary)
        return card(
            lines(title(tournament), _invitation(tournament, nameless)),
            divider(),
            fitted(tournament, lambda name: _who_is_in(tournament, name), nameless),
            row(_in_button(tournament, "table-in"), button(say("I'm out"), "cup-leave", tournament.id)),
            lines(_beyond_one_table(tournament), footer),
            row(*(nights if tournament.starts_at else [start]), button(say("Call it off"), "table-off", tournament.id)),
            colour=GREEN,
        )
    if tournament.phase is Phase.CANCELLED:
        return card(lines(title(tournament), _why_it_is_off(tournament)), footer, colour=GREY)
    evening = tournament.evening
    if tournament.phase is Phase.FINISHED:
        tally = fitted(tournament, lambda name: _tally(tournament, name), nameless)
        ending = say("That was it. Thanks for playing!") if evening.was_played else say("Nobody played this time.")
        return card(*divided(lines(title(tournament), ending), tally), footer, colour=GOLD if tally else GREY)
    body = fitted(tournament, lambda name: f"{_where(tournament, name)}\n\n{_tally(tournament, name)}", nameless)
    return card(lines(title(tournament), body.strip()), row(_seat_button(tournament), *nights), footer, colour=GREEN)


def calling_off(tournament: Tournament) -> ui.LayoutView:
    later = "-# " + say("The later nights stay. **Game nights** can cancel those.") if tournament.night_id else ""
    confirm = button(say("Call it off"), "table-end", tournament.id, style=ButtonStyle.danger)
    return card(lines(say("Call this table off? Those who are in will be told."), later), row(confirm), colour=GREY)


def called_off() -> ui.LayoutView:
    return card(say("🛑 The open table is called off."), colour=GREY)


def arrived(match: Match | None, *, is_asking: bool) -> str:
    """Return the private answer to a press that does not show on the card."""
    if match is None:
        return say("You are in. You will be called when your table is ready.")
    if is_asking:
        return say("You have asked for a seat, and any player can let you in: {link}", link=board_link(match))
    return say("Your seat is here: {link}", link=board_link(match))


@in_its_language
def call(tournament: Tournament, place: Place) -> Announcement:
    players = tournament.present(tournament.pairing(place).players)
    if len(players) > 1:
        words = say("🎲 {names}, your table is ready.", names=_mentions(tournament, players))
        hurry = say("A first turn waits {time} at most.", time=duration(timing.WAITS_TO_ARRIVE[0]))
        words = f"{words}\n-# {hurry} " + say("Latecomers can ask for a seat.")
    else:
        alone = Phrase("🎲 {names}, it is only you so far. Wait for others, or add a computer and press **Start**.")
        words = say(alone, names=_mentions(tournament, players))
    return _announcement(tournament, words, players, row(_seat_button(tournament)) if len(players) > 1 else "")


@in_its_language
def rallies(tournament: Tournament, notice: Notice) -> list[Announcement]:
    if notice is Notice.GO:
        threads = [f"<#{pairing.thread_id}>" for _, pairing in tournament.undecided() if pairing.thread_id]
        words = say("🎲 The open table is playing in {threads}.", threads=threads)
        return [_announcement(tournament, words, (), row(_seat_button(tournament)))]
    control: Item | str = ""
    if notice is Notice.REMINDER:
        soon = countdown(tournament.starts_at or 0)
        words = say("⏰ [The open table](<{link}>) starts {soon}.", link=board_link(tournament), soon=soon)
        about, control = tournament.contenders, row(_in_button(tournament, "table-seat"))
    elif notice is Notice.WAITING:
        words, about = _channel_is_busy(), tournament.waiting
    else:
        words = say("🪑 One table seats {n}, and it is full. Ask for a seat when its game ends.", n=MAX_SEATS)
        about, control = list(tournament.evening.left_out), row(_seat_button(tournament))
    return [_announcement(tournament, lines(words, _small_mentions(tournament, about)), about, control)]


@in_its_language
def end(tournament: Tournament) -> Announcement | None:
    """Tell those who were in that it is off. If it was held, its card says how it went."""
    if tournament.cause in (Cause.ORGANISER, Cause.MODERATOR, Cause.CHANNEL_BUSY) and tournament.contenders:
        words = lines(_why_it_is_off(tournament), _small_mentions(tournament, tournament.contenders))
        return _announcement(tournament, words, tournament.contenders, colour=GREY)
    return _announcement(tournament, paused_note(), (), colour=GREY) if tournament.paused_its_night else None


def _invitation(tournament: Tournament, nameless: bool) -> str:
    if tournament.starts_at:
        return lines(
            f"🔁 **{say(_EVERY[tournament.days_apart])}**" if tournament.days_apart else "",
            say("🗓️ Starts {when}", when=appointment(tournament.starts_at)),
            say("Press **I'm in** to get a reminder and a seat."),
        )
    if nameless:
        return say("Press **I'm in** to get a seat.")
    host = escape(name_of(tournament.organiser))
    return lines(say("Press **I'm in** to get a seat."), say("It begins when {name} presses **Start**.", name=host))


def _who_is_in(tournament: Tournament, name: NameOf) -> str:
    if not (players := tournament.contenders):
        return say("Nobody is in yet. Be the first!")
    seats = len(players) if tournament.threads else MAX_SEATS
    count = say("**{n} is in**", "**{n} are in**", n=len(players))
    return lines(count, dotted(*map(name, players[:seats])), _left_out(players[seats:], name))


def _beyond_one_table(tournament: Tournament) -> str:
    if tournament.threads:
        return "-# " + say("More than {n} play at several tables, in threads.", n=MAX_SEATS)
    return "-# " + say("The first {n} play, because the bot cannot open threads here for more tables.", n=MAX_SEATS)


def _where(tournament: Tournament, name: NameOf) -> str:
    def tables() -> Iterator[str]:
        for game in tournament.evening.open_games:
            words = (
                Phrase("🚪 **Getting ready** in {channel}") if game.is_lobby else Phrase("🎲 **Playing** in {channel}")
            )
            yield lines(say(words, channel=f"<#{game.channel_id}>"), dotted(*map(name, game.players)))
        if tournament.waiting:
            waits = _channel_is_busy() if tournament.is_held_up else say("🎲 One moment…")
            yield lines(waits, dotted(*map(name, tournament.waiting)))
        if ends_at := tournament.evening.ends_at:
            yield say("Nobody is playing just now. Take a seat before it closes {soon}.", soon=countdown(ends_at))

    return lines(*tables(), _left_out(tournament.evening.left_out, name))


def _tally(tournament: Tournament, name: NameOf) -> str:
    if not (wins := tournament.evening.wins):
        return ""
    return lines(
        say("**After {n} game**", "**After {n} games**", n=tournament.evening.games),
        *(dotted(name(number), say("{n} win", "{n} wins", n=won)) for number, won in wins[:_IN_THE_TALLY]),
        and_more(len(wins) - _IN_THE_TALLY),
    )


def _left_out(numbers: Sequence[int], name: NameOf) -> str:
    return lines(say("🪑 **No seat for now**"), dotted(*map(name, numbers))) if numbers else ""


def _channel_is_busy() -> str:
    return say("⏳ Another game is using this channel. The open table starts as soon as that one ends.")


def _why_it_is_off(tournament: Tournament) -> str:
    is_by_hand = tournament.cause in (Cause.ORGANISER, Cause.MODERATOR)
    cause = say(CAUSES[tournament.cause]) if tournament.cause and not is_by_hand else ""
    return lines(say("🛑 The open table is called off."), cause)


def _in_button(tournament: Tournament, action: str) -> Item:
    return button(say("I'm in"), action, tournament.id, style=ButtonStyle.success)


def _seat_button(tournament: Tournament) -> Item:
    return button(say("Ask for a seat"), "table-seat", tournament.id, style=ButtonStyle.primary)


def _users(tournament: Tournament, numbers: Iterable[int]) -> list[int]:
    return [user_id for number in numbers if (user_id := tournament.entrants[number].user_id)]


def _mentions(tournament: Tournament, numbers: Iterable[int]) -> list[str]:
    return [f"<@{user_id}>" for user_id in _users(tournament, numbers)]


def _small_mentions(tournament: Tournament, numbers: Iterable[int]) -> str:
    mentions = _mentions(tournament, numbers)
    return f"-# {' '.join(mentions)}" if mentions else ""


def _announcement(
    tournament: Tournament, words: str, pinged: Iterable[int], control: Item | str = "", colour: int = GREEN
) -> Announcement:
    return Announcement(card(words, control, colour=colour), _users(tournament, pinged))
