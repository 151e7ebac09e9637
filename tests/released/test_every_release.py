"""What every release stored, posted and offered still works. The `record.py` in each one's folder made its files."""

import re

import pytest

from farkle_bot.engine.codes import read_code, write_code
from farkle_bot.engine.log import replay
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.record import verify, write_record
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import champions, games, places, servers, tournaments
from farkle_bot.ui.refusals import explain
from tests.ai.games import hold_solver
from tests.harness import books
from tests.harness.messages import text
from tests.released.upgraded import Control

BUTTON = 2
FORMS = ("settings-submit", "guest-named", "lobby-rules-set")
RETIRED = re.compile(r"fk:all:.*|fk:leaving:\d+:away|fk:cup-round:\d+|fk:scoring:\d+|fk:unvoid:\d+:\d+")
"""These get a private word: Select all, the board's own Away and Scoring, the menu of rounds, and a void's old Undo."""
ENDINGS = ("erase", "resign", "leave", "cup-end", "cup-quit", "cup-leave", "night-cancel", "settings-discard")


async def test_every_stored_game_opens_and_replays(server):
    for match in (match for match in server.stored_games() if match.thrown):
        assert list(replay(server.query(games.load_log, match)))[-1].after == match.game


@pytest.mark.slow
@pytest.mark.parametrize(("name", "who", "action"), [("lobby", "Ann", "start"), ("rematch", "Dan", "join")])
async def test_a_lobby_begins(server, name, who, action):
    channel = server.channels[name]
    await server.click(who, f"fk:{action}:{server.match(channel).id}")
    await server.finish(channel)


async def test_no_table_is_called_again_and_no_sprint_announced_again(server):
    await server.wait(60)
    assert server.pinged_by("your table is ready") == server.pinged_by("The sprint has begun") == []


async def test_a_vote_to_stop_is_carried_on_its_old_card(server):
    for name in ("Ann", "Cat"):
        await server.click(name, f"fk:stop:{server.match(server.channels['vote']).id}")
    assert server.match(server.channels["vote"]).reason == "agreed"


async def test_a_daily_run_goes_on_and_joins_the_ranking(server):
    [run] = [match for match in server.stored_games() if match.kind == "daily" and match.is_open]
    score = (await server.finish_run(run)).game.seats[0].score
    lines = text(await server.slash(server.people["Bob"], "daily")).splitlines()
    assert any("**Bob**" in line and f"{score:,}" in line for line in lines)
    assert any("Ann · 🔥 2" in line for line in lines)


@pytest.mark.parametrize(("number", "name"), [(2, "tournament"), pytest.param(3, "sign-up", marks=pytest.mark.slow)])
async def test_a_tournament_gets_its_champion_on_its_old_bracket(server, number, name):
    channel = server.channels[name]
    if name == "sign-up":
        await server.click("Ann", f"fk:cup-start:{number}")
    while server.query(tournaments.load, number).is_live:
        table = next(thread for thread in channel.threads if server.query(games.open_in, thread.id))
        is_recorded = server.match(table).location.messages.board_id in server.recorded.messages
        await (server.carry_on if is_recorded else server.finish)(table)
    bracket = server.message(server.recorded.message_with(f"fk:cup-organise:{number}"), channel)
    assert "is the champion!" in text(bracket)


async def test_an_upgrade_knows_the_champion(server):
    first = server.query(tournaments.load, 1)
    assert server.query(champions.reigning, server.guild.id) == first.entrants[first.champion].user_id


async def test_a_draft_is_saved_from_its_old_panel(server):
    await server.press(server.people["Admin"], "Save", server.card_with("fk:settings-fix:"))
    assert server.query(servers.load, server.guild.id).hints


async def test_seasons_hold_and_the_erased_stay_erased(server, release):
    ann = server.people["Ann"]
    first, every = [
        text(await server.slash(ann, "leaderboard", **when)) for when in ({"season": 1}, {"period": "all time"})
    ]
    assert "Bob" in first
    assert first != every
    assert not re.search(r"\bEve\b", first + every + server.dump())  # A seed in base 64 can hold those letters.
    assert str(release.discord["erased"]) not in server.dump()
    books.assert_leaderboards_equal_a_rebuild(server)


@pytest.mark.slow
async def test_every_old_button_is_answered(server, release, monkeypatch, logged_errors):
    """Each is pressed on its message as it was recorded. Those that end something come last, so the rest still work."""
    hold_solver(monkeypatch)
    unknown = explain(Refused(Why.UNKNOWN_BUTTON))
    for message_id, part in sorted(old_buttons(release), key=lambda each: action(each.part["custom_id"]) in ENDINGS):
        is_shown = Control(message_id, part) in release.controls
        message = server.as_recorded(message_id, **{} if is_shown else {"components": [row_of(part)]})
        result = await presser(server, message_id).click(message, custom_id=part["custom_id"])
        assert result.acknowledged, part["custom_id"]
        assert (unknown in text(result)) == bool(RETIRED.fullmatch(part["custom_id"])), part["custom_id"]
        assert result.ephemeral or not RETIRED.fullmatch(part["custom_id"])
        assert not logged_errors, part["custom_id"]


def old_buttons(release):
    """Those on the recorded messages, and one of each kind that was posted and then edited away, on a spare card."""
    shown = [each for each in release.controls if each.part["type"] == BUTTON]
    covered = {*FORMS, *(action(each.part["custom_id"]) for each in release.controls)}
    gone = [each for each in release.load("custom_ids.json") if action(each) not in covered]
    spare = release.message_with("fk:settings-fix:")
    return shown + [Control(spare, {"type": BUTTON, "style": 2, "label": "Old", "custom_id": each}) for each in gone]


def action(custom_id):
    return custom_id.split(":")[1]


def row_of(part):
    return {"type": 1, "components": [part]}


def presser(server, message_id):
    """The person who is up on a board, or else the person whom the message answered, or else Ann."""
    message = server.recorded.messages[message_id]
    for match in server.query(places.open_to, message["channel_id"]):
        if match.location.messages.board_id == message_id and match.person_up and match.person_up.user_id:
            return server.person_up(match)
    asker_id = int(message["interaction_metadata"]["user"]["id"]) if message["interaction_metadata"] else None
    return next((each for each in server.players if each.id == asker_id), server.people["Ann"])


async def test_every_command_still_takes_what_it_took(server, release):
    [old] = release.load("commands.json")
    [new] = [each.to_dict(server.bot.tree) for each in server.bot.tree.get_commands()]
    commands = {command["name"]: {each["name"]: each for each in command["options"]} for command in new["options"]}
    for command in old["options"]:
        options = commands[command["name"]]
        for was in command["options"]:
            now = options.pop(was["name"])
            assert (now["type"], now["required"]) == (was["type"], was["required"])
            assert {each["value"] for each in was.get("choices", ())} <= {
                each["value"] for each in now.get("choices", ())
            }
            assert all(now[limit] >= was[limit] for limit in ("max_value", "max_length") if limit in was)
        assert not any(added["required"] for added in options.values())


async def test_a_record_verifies_and_is_written_as_it_was(server, release):
    record = release.read("record.json")
    assert verify(record).dice > 0
    assert write_record(server.query(games.load_log, server.query(games.load, 1))) == record.decode()


def test_every_rule_code_means_what_it_meant(release):
    for code, rules in release.load("rule_codes.json").items():
        assert read_code(code) == eval(rules, {"Rules": Rules, "Scoring": Scoring, "Times": Times}), code
        assert write_code(read_code(code)) == code


async def test_only_lobbies_and_games_of_several_people_still_hold_their_channels(server):
    stored = dict(server.query("SELECT game_id, place FROM open_games"))
    assert stored == {match.id: match.place for match in server.stored_games() if match.is_open}
    assert {"friends", "solo"} <= set(stored.values())
