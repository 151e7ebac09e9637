"""What only the second release left behind still works. `2ef6a34/record.py` made the files."""

import re

import pytest

from farkle_bot.engine.moves import Ending
from farkle_bot.model.timing import Moment
from farkle_bot.model.view import Detail, board_view, told_events
from farkle_bot.store import drills, nights, tournaments
from tests.harness.messages import text
from tests.released.upgraded import SECOND
from tests.slow import slow_except

SCENES = {
    "mid-turn": lambda match: match.selection and match.game.turn.set_aside,
    "farkle": lambda match: (
        last_told(match).ended.ending is Ending.FARKLE and last_told(match).detail is Detail.HEADLINE
    ),
    "trail": lambda match: last_told(match).detail is Detail.ROLLS and last_told(match).rolls,
    "computer-up": lambda match: match.computer_up,
    "lesson": lambda match: board_view(match, Moment(0, 0)).tip,
    "final-round": lambda match: match.game.last_turns,
    "piggyback": lambda match: match.game.turn.offer,
    "five-dice": lambda match: match.rules.dice == 5 and match.timer.own_pace,
    "guests": lambda match: match.is_guest(match.game.current),
    "practice": lambda match: [player.hinted for player in match.players] == [True],
    "vote": lambda match: match.seating.stop_votes and match.location.messages.vote_id,
    "away": lambda match: match.seating.away and match.seating.stood_in,
    "away-offer": lambda match: match.has_offered_away,
    "late-seat": lambda match: match.seating.late and match.seating.invited and match.location.messages.seat_cards,
    "leave-card": lambda match: len(match.people) == 3,
    "moved": lambda match: match.location.messages.board_id != match.dice.anchor,
    "group-dm": lambda match: match.location.reach == "tokens" and not match.location.server_id,
    "private": lambda match: match.location.reach == "private" and match.location.visited_id,
}
"""The channels with a running game, and what must be true of each once it has been read."""


def last_told(match):
    return told_events(match)[-1]


@pytest.fixture
def release():
    return SECOND


async def test_every_kind_of_game_is_stored(server):
    assert {(match.kind, match.status) for match in server.stored_games()} == {
        *(("game", status) for status in ("lobby", "playing", "finished", "called off", "void")),
        *((kind, status) for kind in ("daily", "tournament", "sprint") for status in ("playing", "finished")),
        ("guests", "playing"),
    }


@pytest.mark.parametrize("name", slow_except(SCENES, "final-round", "group-dm"))
async def test_a_running_game_is_carried_on_from_its_old_board(server, name):
    assert SCENES[name](server.match(server.channels[name]))
    await server.carry_on(server.channels[name])


async def test_an_invitation_begins_when_the_last_friend_joins(server):
    channel = server.channels["invitation"]
    await server.click("Cat", f"fk:join:{server.match(channel).id}")
    assert [player.name for player in (await server.finish(channel)).players] == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize(
    ("name", "who", "action", "has_worked"),
    [
        ("late-seat", "Bob", "let-in", lambda match: match.seating.late == (2, 3)),
        ("late-seat", "Bob", "turn-down", lambda match: match.seating.late == (2,) and not match.seating.invited),
        ("leave-card", "Cat", "resign", lambda match: match.people == [0, 1]),
        ("leave-card", "Cat", "away", lambda match: match.seating.away == (2,)),
        ("away", "Bob", "back", lambda match: not match.seating.away),
        ("finished", "Ann", "rematch", lambda match: match.is_open),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_an_old_card_does_what_it_says(server, name, who, action, has_worked):
    before = server.match(server.channels[name])
    assert not has_worked(before)
    await server.click(who, f"fk:{action}:{before.id}")
    assert has_worked(server.match(server.channels[name]))


async def test_a_sprint_goes_on_and_gets_its_champion(server):
    channel = server.channels["sprint"]
    bobs = await server.finish_run(server.match(channel))
    board = (await server.click("Cat", f"fk:sprint-play:{bobs.tournament_id}")).response
    cats = server.match(channel)
    while cats.is_open:
        cats = await server.move_on(board, cats)
    await server.wait(1)
    sprint = server.query(tournaments.load, bobs.tournament_id)
    scores = {run.entrant: run.score for run in sprint.runs}
    assert (len(scores), scores[sprint.champion]) == (3, max(scores.values()))


async def test_a_drill_is_answered_on_its_old_board(server):
    dan = server.people["Dan"]
    drill = server.query(drills.waiting, dan.id)[0]
    assert drill.selection
    await server.click("Dan", f"fk:drill-roll:{drill.id}:{drill.tries}")
    assert server.query(drills.load, dan.id, drill.id).tries == drill.tries + 1


async def test_what_was_planned_happens_on_time_and_once(server):
    """A knockout is set for 18:00, a sprint stands for 20:00 each day, and the news comes at midnight."""
    assert [night.paused for night in server.query(nights.in_server, server.guild.id)] == [False, True]
    assert len(server.messages_saying("📰", server.channels["news"])) == 1
    await server.jump_to("2026-01-02T18:00")
    assert server.tournament_in(server.channels["planned"]).phase == "playing"
    await server.jump_to("2026-01-02T19:55")
    assert server.tournament_in(server.channels["night"]).night_id == 1
    await server.jump_to("2026-01-03T00:00")
    assert len(server.messages_saying("📰", server.channels["news"])) == 2


async def test_an_upgrade_uploads_no_emoji_again_and_welcomes_nobody_again(server):
    await server.wait(60)
    uploaded = {each.json["name"] for each in server.env.http_requests if each.json and each.path.endswith("/emojis")}
    assert not uploaded & server.recorded.discord["emojis"].keys()
    assert len(server.channels["dice"].history()) == 1


async def test_leaderboards_and_ratings_read_as_they_did(server, release):
    def figures(page):
        """The name and the numbers of each line that ranks someone, whichever the line gives first."""
        names = "|".join([*server.people, "Eve", "Anonymous"])
        ranked = re.findall(r"^(?:[🥇🥈🥉]|`#\d+`|\d\ufe0f\u20e3) (.*)", page, re.MULTILINE)
        return [(re.findall(names, line), re.findall(r"\d[\d,.]*", line)) for line in ranked if re.search(names, line)]

    for page in release.load("leaderboards.json"):
        shown = text(await server.slash(server.people["Ann"], "leaderboard", **page["options"]))
        assert figures(shown) == figures(page["text"]), page["options"]
    assert figures(release.load("leaderboards.json")[0]["text"])[0] == (["Ann"], ["2", "3"])
