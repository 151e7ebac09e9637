"""What is said in a channel about a tournament, beside its bracket."""

from collections.abc import Sequence

from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model import sprint
from farkle_bot.model.tournament import Cause, Notice, Outcome, Pairing, Phase, Place, Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.parts import batches, beside, button, card, row
from farkle_bot.ui.text import board_link, countdown, dotted, duration, lines
from farkle_bot.ui.tournament.bracket import round_name
from farkle_bot.ui.tournament.common import COLOURS, Announcement, no_champion, paused_note, tournament_number
from farkle_bot.ui.tournament.sprint import play_button

_PINGS_A_MESSAGE = 100


@in_its_language
def thread_name(tournament: Tournament, place: Place) -> str:
    table = _table_name(tournament, place) if tournament.is_contest else say("Table {table}", table=place.table + 1)
    return dotted(table, tournament_number(tournament))


@in_its_language
def call(tournament: Tournament, place: Place) -> Announcement:
    words = Phrase(
        "🏆 **{table}**: {names}, your table is ready.\n-# {time} a move; run out twice in a row and you are out.",
        table=_table_name(tournament, place),
        time=duration(tournament.timer),
    )
    return _announcement(tournament, words, tournament.present(tournament.pairing(place).players))


@in_its_language
def outcome(tournament: Tournament, pairing: Pairing) -> Announcement | None:
    """Say who went through from a decided table, or return None if its game's result says so already."""
    if pairing.outcome is Outcome.ROLL_OFF and pairing.winner is not None:
        words = Phrase("🎲 A tie goes to a roll-off of six dice each, and {names} won it.")
        return _announcement(tournament, words, [pairing.winner])._replace(pings=[])
    words = Phrase("💤 Nobody threw a die at this table, so nobody goes through.")
    return _announcement(tournament, words) if pairing.outcome is Outcome.NO_SHOW else None


@in_its_language
def sign_up_open(tournament: Tournament) -> ui.LayoutView:
    role = f"<@&{tournament.ping_role}>"
    words = Phrase("🏆 {role}: [sign-up is open](<{link}>).")
    if not tournament.is_contest:
        words = Phrase("🎲 {role}: [who is in for Farkle?](<{link}>)")
    return card(say(words, role=role, link=board_link(tournament)))


@in_its_language
def rallies(tournament: Tournament, notice: Notice) -> list[Announcement]:
    """Return the reminder, or the word that a sprint has begun, in as many messages as its pings need."""
    users = [user_id for index in tournament.contenders if (user_id := tournament.entrants[index].user_id)]
    if notice is Notice.GO:
        words = say("⚡ **The sprint has begun!**")
    else:
        soon = countdown(tournament.starts_at or 0)
        words = say("⏰ [The tournament](<{link}>) starts {soon}.", link=board_link(tournament), soon=soon)
    play = row(play_button(tournament)) if notice is Notice.GO else ""
    messages = []
    for some in batches(users, _PINGS_A_MESSAGE):
        mentions = " ".join(f"<@{user_id}>" for user_id in some)
        messages.append(Announcement(card(f"{words}\n-# {mentions}", play), some))
    return messages


@in_its_language
def end(tournament: Tournament) -> Announcement | None:
    correction = "-# " + say("A moderator's ruling has changed the result.") if tournament.corrections else ""
    if tournament.champion is not None:
        detail = lines(_won_by(tournament), correction)
        return _announcement(tournament, Phrase("### 🏆 {names} is the champion!"), [tournament.champion], detail)
    if tournament.phase is Phase.FINISHED:
        detail = lines(no_champion(tournament), correction)
        return _announcement(tournament, Phrase("The tournament is over."), detail=detail)
    if tournament.cause is Cause.TOO_FEW:
        return _announcement(tournament, Phrase("💤 Too few came, so the tournament is off."))
    by_hand = tournament.cause in (Cause.ORGANISER, Cause.MODERATOR)
    return _announcement(tournament, Phrase("🛑 The tournament was cancelled.")) if by_hand else None


def _won_by(tournament: Tournament) -> str:
    """Return a sprint's two best scores, which were secret until its end."""
    scores = [run.score for run in sprint.ranking(tournament)] if tournament.is_sprint else []
    if len(scores) < 2:
        return ""
    return say("The score was **{points}**, against {second} for second place.", points=scores[0], second=scores[1])


def _announcement(tournament: Tournament, words: Phrase, about: Sequence[int] = (), detail: str = "") -> Announcement:
    """Return a card that pings the entrants `about`, with a button for the bracket, which may be far away."""
    users = [user_id for index in about if (user_id := tournament.entrants[index].user_id)]
    text = lines(say(words, names=[f"<@{user_id}>" for user_id in users]), detail)
    bracket = button(say("Ranking") if tournament.is_sprint else say("Bracket"), "cup-bracket", tournament.id)
    shown = beside(text, bracket) if tournament.rounds or tournament.runs else text
    small_print = f"-# {paused_note()}" if tournament.paused_its_night and not tournament.corrections else ""
    return Announcement(card(shown, small_print, colour=COLOURS[tournament.phase]), users)


def _table_name(tournament: Tournament, place: Place) -> str:
    name = round_name(tournament, place.round)
    if len(tournament.rounds[place.round]) == 1:
        return name
    return say("{round}, table {table}", round=name, table=place.table + 1)
