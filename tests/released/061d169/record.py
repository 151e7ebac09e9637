"""How the files beside this one were made. It needs that commit's code, so the test run leaves it alone.

In a checkout of 061d169, copy it to `tests/flows/test_record.py` and run pytest on it with OUT set to this folder.
"""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.harness.cups import Cup

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.record import write_record
from farkle_bot.store import games, servers
from farkle_bot.ui.settings.forms import FORMS
from tests.harness import messages
from tests.harness.panel import Panel
from tests.harness.payloads import walk

SHORT = {"target": "1000"}


async def test_record(world):
    out, people = Path(os.environ["OUT"]), [world.ann, world.bob, world.cat, world.dan]
    ann, bob, cat, dan = people
    eve, channel = world.member("Eve"), world.guild.create_text_channel
    await finished_games(world, eve)
    await daily_runs(world)
    await tournaments(world, people)

    await world.slash(ann, "start", here := channel("lobby"), **SHORT)
    await world.press(bob, "Join", world.board(here))
    await world.press(ann, "Add computer", world.board(here))
    await world.start(ann, bob, cat, channel=(here := channel("vote")), **SHORT)
    await world.roll(ann, board=world.board(here))
    await world.slash(bob, "stop", here)
    await world.start(cat, dan, channel=(here := channel("rematch")), **SHORT)
    await world.play_out(cat, dan, channel=here)
    await world.press(cat, "Rematch", world.board(here))
    await world.slash(bob, "start", here := channel("practice"), computers=0, **SHORT)
    await world.roll(bob, board=world.board(here))
    await world.press(bob, "Scoring", world.board(here))
    await world.slash(bob, "board", here)
    code = write_code(replace(PRESETS["modern"], piggyback=True, opening=0, target=2_000))
    await world.start(cat, dan, channel=(here := channel("piggyback")), rules=code)
    while not (match := world.match(here)).game.turn.offer:
        await short_turn(world, (cat, dan)[match.game.current], world.board(here), match.id)
    await private_cards(world)
    world.chance.first = 1
    await world.slash(dan, "start", channel("computers"), computers=2, level="hard", **SHORT)
    await world.wait(2)

    await world.bot.close_services()
    with closing(sqlite3.connect(world.database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    (out / "farkle.db.gz").write_bytes(gzip.compress(world.database.read_bytes(), mtime=0))
    (out / "discord.json.gz").write_bytes(gzip.compress(json.dumps(discord_of(world, eve)).encode(), mtime=0))
    write(out / "custom_ids.json", one_of_each_shape(posted_ids(world)))
    write(out / "commands.json", [command.to_dict(world.bot.tree) for command in world.bot.tree.get_commands()])
    rules = [*PRESETS.values(), world.match(here).rules, replace(PRESETS["classic"], rounds=7, farkle_penalty=500)]
    write(out / "rule_codes.json", {write_code(each): repr(each) for each in rules})
    (out / "record.json").write_text(write_record(world.query(games.load_log, world.query(games.load, 1))))


async def test_record_the_menu_of_a_large_bracket(world):
    cup, path = await Cup.begin(world, 32), Path(os.environ["OUT"]) / "custom_ids.json"
    for match in cup.open_games():
        await cup.win(match)
    ids = one_of_each_shape([*posted_ids(world), *json.loads(path.read_text())])
    assert {each.split(":")[1] for each in ids} == world.bot._router._routes.keys()
    write(path, ids)


async def finished_games(world, eve):
    ann, bob = world.ann, world.bob
    for players in ((ann, bob), (ann, bob, eve), (bob, eve)):
        await world.start(*players, **SHORT)
        await world.play_out(*players)
    await world.slash(world.mod, "void")
    await world.press(world.admin, "Start season", (await world.slash(world.admin, "season")).response)
    for computers in (0, 1):
        await world.slash(ann, "start", computers=computers, **SHORT)
        await world.play_out(ann)
    await world.start(ann, bob, **SHORT)
    await world.play_out(ann, bob)
    await world.start(ann, bob)
    await world.slash(world.mod, "stop")
    panel = (await world.slash(eve, "privacy")).response
    await world.press(eve, "Erase", panel)
    await world.press(eve, "Erase it all", panel)


async def short_turn(world, user, board, game_id):
    await world.roll(user, board=board)
    if keeps := world.query(games.load, game_id).game.keeps:
        await world.bank(user, "".join(map(str, keeps[0].dice)), board)


async def daily_runs(world):
    async def run(user, turns):
        board = (await world.slash(user, "daily")).response
        await world.press(user, "Play", board)
        for _ in range(turns):
            await short_turn(world, user, board, world.match().id)
        return board

    await run(world.ann, 10)
    await world.jump(86_400)
    await world.wait(20)
    ranking = (await world.press(world.ann, "Ranking", await run(world.ann, 10))).response
    await world.press(world.ann, "Share", ranking)
    await world.press(world.ann, "‹", (await world.slash(world.ann, "daily")).response)
    await run(world.bob, 3)
    await world.slash(world.cat, "daily")


async def tournaments(world, people):
    async def open_in(name, entrants):
        cup = Cup(world, world.guild.create_text_channel(name))
        await world.slash(world.ann, "tournament", cup.channel, rules="tavern", **SHORT)
        for person in entrants:
            await cup.press(person, "Join")
        return cup

    cup = await open_in("finished-tournament", people[1:3])
    await cup.press(world.ann, "Start")
    while tables := open_tables(cup):
        await world.play_out(*people, channel=cup.channel_of(tables[0]))
    cup = await open_in("tournament", people[1:])
    await cup.press(world.ann, "Start")
    await world.play_out(*people, channel=cup.channel_of(open_tables(cup)[0]))
    match = open_tables(cup)[0]
    up = next(person for person in people if person.id == match.player_up.user_id)
    await world.roll(up, board=world.message(match.board_id, cup.channel_of(match)))
    await cup.press(up, "Withdraw")
    await cup.press(world.ann, "Organise")
    await cup.ask_to_cancel(world.ann)
    await open_in("sign-up", people[1:3])


def open_tables(cup):
    return [match for match in cup.open_games() if match.kind == "tournament"]


async def private_cards(world):
    for command in ("leaderboard", "stats", "season", "privacy"):
        await world.slash(world.admin if command == "season" else world.ann, command)
    await world.press(world.cat, "Erase", (await world.slash(world.cat, "privacy")).response)
    panel = await Panel.open(world)
    opened = set()
    for page in ("Scoring", "Rules", "Server"):
        await panel.press(page)
        for control in messages.buttons(panel.message):
            if ":settings-form:" in control["custom_id"]:
                await world.admin.click(panel.message, custom_id=control["custom_id"])
                opened.add(control["custom_id"].rpartition(":")[2])
    assert opened == FORMS.keys()
    await panel.switch("Hints")
    zone = next(each["custom_id"] for each in messages.buttons(panel.message) if each["custom_id"].endswith(":zone"))
    await panel.submit(await world.admin.click(panel.message, custom_id=zone), {"Time zone": "Londn"})
    await Panel.open(world)
    await Panel.open(world, page="Rules")
    assert not world.query(servers.load, world.guild.id).hints


def discord_of(world, erased):
    backend = world.env.backend
    fields = ("id", "channel_id", "content", "flags", "components", "interaction_metadata", "webhook_id")
    return {
        "now": world.clock.now(),
        "guild": world.guild.id,
        "people": {each.name: each.id for each in (world.ann, world.bob, world.cat, world.dan, world.mod, world.admin)},
        "erased": erased.id,
        "channels": [{"id": c.id, "name": c.name, "parent_id": c.parent_id} for c in backend.channels.values()],
        "messages": [
            {field: getattr(message, field) for field in fields}
            for channel in backend.messages.values()
            for message in channel.values()
            if message.author_id == backend.bot_user.id
        ],
    }


def posted_ids(world):
    bodies = (request.json for request in world.env.http_requests if isinstance(request.json, dict))
    sent = (body.get("data") or body for body in bodies)
    return [part["custom_id"] for message in sent for part in (message, *walk(message)) if "custom_id" in part]


def one_of_each_shape(ids):
    shapes = {"".join(c for c in each if not c.isdigit()): each for each in ids if each.startswith("fk:")}
    return sorted(shapes.values())


def write(path, content):
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n")
