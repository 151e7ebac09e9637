"""What the first release stored, posted and offered still works. `061d169/record.py` made the files."""

import gzip
import inspect
import json
import pkgutil
from pathlib import Path
from unittest.mock import patch

import pytest
from simcord import ChannelHandle
from simcord.backend.models import Message

from farkle_bot.engine.codes import read_code, write_code
from farkle_bot.engine.log import replay
from farkle_bot.engine.record import verify, write_record
from farkle_bot.engine.rules import Rules, Scoring, Times
from farkle_bot.store import champions, games, servers, tournaments
from tests.harness.messages import buttons, text
from tests.harness.server import Server

FILES = Path(__file__).with_name("061d169")
DISCORD = json.loads(gzip.decompress((FILES / "discord.json.gz").read_bytes()))
PLAYERS = ("Ann", "Bob", "Cat", "Dan")


def recorded(name):
    return json.loads((FILES / name).read_text())


class Upgraded(Server):
    """The server as the release left it, ten minutes on, with today's bot in it."""

    def furnish(self):
        env, backend = self.env, self.env.backend
        backend.advance_clock(DISCORD["now"] + 600 - self.clock.now())
        self.guild, self.channels, self.people = env.create_guild(id=DISCORD["guild"]), {}, {}
        for name, user_id in DISCORD["people"].items():
            with patch.object(backend, "snowflake", return_value=user_id):
                user = env.create_user(name)
            self.people[name] = self.admit(user, manage_guild=name == "Admin")
        for each in DISCORD["channels"]:
            with patch.object(backend, "snowflake", return_value=each["id"]):
                if each["parent_id"]:
                    thread = backend.create_thread(each["parent_id"], each["name"], backend.bot_user.id)
                    self.channels[each["name"]] = ChannelHandle(env, self.guild, thread)
                else:
                    self.channels[each["name"]] = self.guild.create_text_channel(each["name"])
        for each in DISCORD["messages"]:
            posted = Message(author_id=backend.bot_user.id, timestamp=backend.now_iso(), **json.loads(json.dumps(each)))
            backend.messages.setdefault(posted.channel_id, {})[posted.id] = posted
        self.channel, self.players = self.channels["dice"], [self.people[name] for name in PLAYERS]

    def card_with(self, custom_id, person):
        """The newest message with this button that the person can see."""
        seen = (message for channel in self.channels.values() for message in channel.history(viewer=person))
        shown = (each for each in seen if any(part["custom_id"] == custom_id for part in buttons(each)))
        newest = max(shown, key=lambda message: message.id)
        return self.message(newest.id, newest.channel)

    async def click(self, name, custom_id):
        return await self.people[name].click(self.card_with(custom_id, self.people[name]), custom_id=custom_id)


@pytest.fixture
async def server(tmp_path):
    (tmp_path / "farkle.db").write_bytes(gzip.decompress((FILES / "farkle.db.gz").read_bytes()))
    async with Upgraded(tmp_path / "farkle.db").running() as running:
        yield running


async def test_every_stored_game_opens_and_replays(server):
    matches = [server.query(games.load, game_id) for (game_id,) in server.query("SELECT id FROM games")]
    for match in (match for match in matches if match.thrown):
        assert list(replay(server.query(games.load_log, match)))[-1].after == match.game
    assert {(match.kind, match.status) for match in matches} == {
        *(("game", status) for status in ("lobby", "playing", "finished", "called off", "void")),
        *((kind, status) for kind in ("daily", "tournament") for status in ("playing", "finished")),
    }


@pytest.mark.parametrize("name", ["vote", "practice", "piggyback", "computers"])
async def test_a_running_game_is_played_to_its_end_on_its_old_board(server, name):
    channel = server.channels[name]
    board_id = server.match(channel).messages.board_id
    ended = await server.play_out(*server.players, channel=channel)
    assert (ended.status, ended.messages.board_id) == ("finished", board_id)
    assert any(each["id"] == board_id for each in DISCORD["messages"])


@pytest.mark.parametrize(("name", "who", "label"), [("lobby", "Ann", "Start"), ("rematch", "Dan", "Join")])
async def test_a_lobby_begins(server, name, who, label):
    channel = server.channels[name]
    await server.press(server.people[who], label, server.board(channel))
    assert (await server.play_out(*server.players, channel=channel)).status == "finished"


async def test_a_vote_to_stop_is_carried_on_its_old_card(server):
    for name in ("Ann", "Cat"):
        await server.click(name, f"fk:stop:{server.match(server.channels['vote']).id}")
    assert server.match(server.channels["vote"]).reason == "agreed"


async def test_a_daily_run_goes_on_and_joins_the_ranking(server):
    [(game_id,)] = server.query("SELECT id FROM games WHERE kind = 'daily' AND status = 'playing'")
    bob = server.people["Bob"]
    board = server.card_with(f"fk:roll:{game_id}:4.0", bob)
    for _ in range(7):
        await server.turn(bob, "111234", "111", board)
    ranking = text(await server.press(bob, "Ranking", board))
    assert "🥇 **Bob**" in ranking
    assert "Ann · 🔥 2" in ranking


@pytest.mark.parametrize(("number", "name"), [(2, "tournament"), (3, "sign-up")])
async def test_a_tournament_gets_its_champion_on_its_old_bracket(server, number, name):
    channel = server.channels[name]
    bracket = server.card_with(f"fk:cup-organise:{number}", server.people["Ann"])
    if name == "sign-up":
        await server.press(server.people["Ann"], "Start", bracket)
    while server.query(tournaments.load, number).is_live:
        table = next(thread for thread in channel.threads if server.query(games.open_in, thread.id))
        await server.play_out(*server.players, channel=table)
    assert "is the champion!" in text(bracket)


async def test_an_upgrade_knows_the_champion_and_welcomes_nobody(server):
    first = server.query(tournaments.load, 1)
    assert server.query(champions.reigning, server.guild.id) == first.entrants[first.champion].user_id
    await server.wait(60)
    assert server.query("SELECT met FROM servers") == [(1,)]
    assert not server.query("SELECT 1 FROM posted")


async def test_a_draft_is_saved_from_its_old_panel(server):
    panel = server.card_with("fk:settings-fix:1:zone", server.people["Admin"])
    await server.press(server.people["Admin"], "Save", panel)
    assert server.query(servers.load, server.guild.id).hints


async def test_seasons_hold_and_the_erased_stay_erased(server):
    ann = server.people["Ann"]
    first, every = [
        text(await server.slash(ann, "leaderboard", **when)) for when in ({"season": 1}, {"period": "all time"})
    ]
    assert "Bob" in first
    assert first != every
    assert "Eve" not in first + every + server.dump()
    assert str(DISCORD["erased"]) not in server.dump()


async def test_awards_that_were_stored_as_text_still_show(server):
    [old] = [each for each in server.channel.history() if any(b["custom_id"] == "fk:rematch:1" for b in buttons(each))]
    awards = [line for line in text(old).splitlines() if "🏅" in line]
    assert awards
    assert all(line in server.drawn_text(server.query(games.load, 1)) for line in awards)


async def test_every_posted_id_still_has_its_handler(server):
    for custom_id in recorded("custom_ids.json"):
        handler, arguments = server.bot._router._find(custom_id)
        inspect.signature(handler).bind(None, *arguments)


async def test_every_command_still_takes_what_it_took(server):
    [old], [new] = recorded("commands.json"), [each.to_dict(server.bot.tree) for each in server.bot.tree.get_commands()]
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


async def test_a_record_verifies_and_is_written_as_it_was(server):
    record = (FILES / "record.json").read_text()
    assert verify(record.encode()).dice > 0
    assert write_record(server.query(games.load_log, server.query(games.load, 1))) == record


@pytest.mark.parametrize(
    ("code", "rules"), recorded("rule_codes.json").items(), ids=range(len(recorded("rule_codes.json")))
)
def test_a_rule_code_means_what_it_meant(code, rules):
    assert read_code(code) == eval(rules, {"Rules": Rules, "Scoring": Scoring, "Times": Times})
    assert write_code(read_code(code)) == code


def test_every_python_name_still_takes_its_arguments():
    for name, parameters in recorded("python_names.json").items():
        member, old = pkgutil.resolve_name(name), parameters.split(", ")
        assert not parameters or list(inspect.signature(member).parameters)[: len(old)] == old, name
