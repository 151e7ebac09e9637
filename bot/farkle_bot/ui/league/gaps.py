"""Says who leads a leaderboard and by how much, and how far someone is from the next place."""

from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.boards import By
from farkle_bot.model.standings import Lead, Line
from farkle_bot.ui.language import percent, say

_LEADS_BY_POINTS = Phrase("{name} leads by **{n} point**", "{name} leads by **{n} points**")
_LEADS_BY = {
    By.WINS: Phrase("{name} leads by **{n} win**", "{name} leads by **{n} wins**"),
    By.RATING: _LEADS_BY_POINTS,
    By.TURN: _LEADS_BY_POINTS,
    By.FASTEST: Phrase("{name} is the fastest by **{n} turn**", "{name} is the fastest by **{n} turns**"),
}
_POINTS_BEHIND = Phrase("**{n} point** behind {name}", "**{n} points** behind {name}")
_BEHIND = {
    By.WINS: Phrase("**{n} win** behind {name}", "**{n} wins** behind {name}"),
    By.RATING: _POINTS_BEHIND,
    By.TURN: _POINTS_BEHIND,
    By.FASTEST: Phrase("**{n} turn** slower than {name}", "**{n} turns** slower than {name}"),
}


def who_leads(by: By, lead: Lead, names: dict[int, str]) -> str:
    """Say who leads a board, and by how much. `names` holds escaped names by user id."""
    first, second = lead.first, lead.second
    name = f"**{names[first.user_id]}**"
    if by in (By.WINS, By.RATE) and not first.wins:
        return say("Nobody has won a game yet.")
    if second and lead.sharers == 2:
        return "👑 " + say("{name} and {other} share the lead", name=name, other=f"**{names[second.user_id]}**")
    if lead.sharers > 2:
        return "👑 " + say("**{n} players** share the lead", n=lead.sharers)
    if second is None or not _can_be_compared(first, second):
        return "👑 " + say("{name} leads", name=name)
    if by is By.RATE:
        rates = {"rate": win_rate(first), "other": win_rate(second)}
        return "👑 " + say("{name} leads by **{rate}** to {other}", name=name, **rates)
    return "👑 " + say(_LEADS_BY[by], name=name, n=abs(first.figure - second.figure))


def how_far_behind(by: By, line: Line, ahead: Line, name: str) -> str:
    """Say how far `line` is behind the person called `name`, or nothing if their figures cannot be compared."""
    if not _can_be_compared(line, ahead):
        return ""
    if by is By.RATE:
        return say("Next to catch: {name}, who wins **{rate}**", name=name, rate=win_rate(ahead))
    return say(_BEHIND[by], name=name, n=abs(ahead.figure - line.figure))


def win_rate(line: Line) -> str:
    return percent(line.wins / line.games, 1)


def _can_be_compared(line: Line, other: Line) -> bool:
    """False if only one is a provisional rating, which ranks below a settled one even if it is higher."""
    return line.provisional == other.provisional
