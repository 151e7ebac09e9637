"""Where a match may be played, and what becomes of it if its channel is hidden, lost or changed."""

from farkle_bot.model import lobby
from farkle_bot.model.actor import Actor
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Match, Reason
from farkle_bot.model.match_parts import Pause
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings


def require_game_channel(actor: Actor, settings: ServerSettings) -> None:
    """Refuse a game outside the channels that the server has chosen, and their threads."""
    if settings.channels and {actor.channel_id, actor.parent_id}.isdisjoint(settings.channels):
        raise Refused(Why.WRONG_CHANNEL, channels=settings.channels)


def hide(match: Match) -> Match:
    """Make a match private. Nobody else can join it, so a lobby gets a computer in place of friends."""
    match = match.with_location(reach=Reach.PRIVATE).with_seating(invited=()).with_setup(by_invitation=False)
    is_alone_in_lobby = match.game is None and len(match.players) == 1
    return lobby.add_computer(match, match.setup.level) if is_alone_in_lobby else match


def lose(match: Match, channel_id: int) -> Match:
    """Call off a game whose channel has gone. A knockout's is kept, or deleting its thread would reward someone."""
    if not match.is_open or match.location.channel_id != channel_id:
        return match
    if match.traits.in_bracket:
        return match.with_timer(paused=Pause.STRANDED)
    return match.called_off(Reason.CHANNEL_GONE)


def move_if_stranded(match: Match, channel_id: int) -> Match:
    """Carry on in another channel, with the same scores and dice and a new board."""
    if not (match.is_open and match.is_stranded):
        return match
    return match.with_timer(paused=None).with_location(channel_id=channel_id, messages=Messages())
