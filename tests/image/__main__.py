"""`make image`: builds the Dockerfile, and follows a host's route in the image against the stand-in.

It asks the package index and needs root, so it is not one of pytest's tests. No Docker engine takes part, so the
restart policy, the health check's schedule and the rotation of logs are not tried.
"""

import asyncio
import os
import shutil
import signal
import stat
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.wire.party import Party
from benchmarks.wire.payloads import EPHEMERAL, TOKEN, text
from benchmarks.wire.standin import StandIn
from tests.image import building
from tests.image.container import Container, is_alive, user_of

USER_ID = 10001
TOOLS = ("buildah", "mmdebstrap", "tini-static", "ps")
SECRET_FILES = (".env", ".env.txt", "farkle.db", "bot/.env", "bot/farkle_bot/.env.old", "bot/farkle.db.erasures")


def passed(claim):
    print(f"ok  {claim}", flush=True)


def check_context(project, scratch):
    """Leave secrets where a host might, and look for them in all that a build can see."""
    for name in SECRET_FILES:
        (project / name).write_text(f"DISCORD_TOKEN={TOKEN}\n")
    recipe = scratch / "Context"
    recipe.write_text("FROM scratch\nCOPY . /\n")
    with building.built(project, "--file", recipe) as image, building.unpacked(image) as (_, files):
        assert (files / "pyproject.toml").is_file()
        leaks = [file for file in files.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]
        assert not leaks, leaks
    passed("No .env or database enters the build context.")


async def check_bad_tokens(container, discord):
    code, said = await container.run("run")
    assert (code, "docker compose run --rm bot setup" in said, discord.requests.total()) == (78, True, 0), said
    code, said = await container.run("run", options=["--env=DISCORD_TOKEN=an.old.token"])
    assert (code, discord.requests.total(), discord.gateway.identified) == (78, 1, []), said
    passed("A start with no token asks Discord nothing. One with a bad token costs one request and no connection.")


async def check_env_file(container, party):
    """Start as `docker run --env-file .env` does, with no setup and nothing from compose.yaml, and then crash."""
    async with container.up({"DISCORD_TOKEN": TOKEN}) as bot:
        assert "Database: /data/farkle.db" in bot.log()
        await party.sit_down()
        await bot.stop(signal.SIGKILL)
    passed("The bot starts a game with only a token in its environment, and is then killed.")


async def check_setup(container):
    code, said = await container.run("setup", "--yes", typed=f"{TOKEN}\n")
    assert (code, "Invite link" in said, "docker compose up" in said, TOKEN in said) == (0, True, True, False), said
    saved = (container.volume / ".env").stat()
    assert (saved.st_uid, stat.S_IMODE(saved.st_mode)) == (USER_ID, 0o600)
    assert (container.volume / "privacy-policy.md").is_file()
    passed("Setup keeps the token and the privacy policy in the volume.")


def is_a_hint(message):
    return message["flags"] & EPHEMERAL and "💡" in text(message)


async def ask_for_a_hint(bot, party, discord):
    async with asyncio.timeout(60):
        while not (board := party.look()).enabled("hint"):
            await party.step()
            await asyncio.sleep(0.05)
    await party.click(board, board.buttons["hint"][0])
    await bot.until(lambda: any(map(is_a_hint, discord.messages.every())), 90)


async def play_to_the_end(party):
    async with asyncio.timeout(300):
        while party.look().is_open:
            await party.step()
            await asyncio.sleep(0.05)
    assert party.look().buttons["review"], text(party.look().message)


async def stop_cleanly(bot, service):
    processes, began = bot.processes(), time.monotonic()
    assert await bot.stop(signal.SIGTERM) == 0, bot.log()
    seconds = time.monotonic() - began
    assert seconds < int(service["stop_grace_period"].removesuffix("s"))
    assert bot.log().endswith("Stopped. Every game is saved.\n"), bot.log()
    assert not [word for word in (TOKEN, "Traceback", " ERROR ", " WARNING ") if word in bot.log()], bot.log()
    assert not [pid for pid in processes if is_alive(pid)]
    passed(f"SIGTERM stopped all {len(processes)} processes in {seconds:.1f} seconds.")


async def check_game(container, service, discord, party):
    kind, *health_check = service["healthcheck"]["test"]
    assert kind == "CMD"
    game = party.look().game
    async with container.up() as bot:
        assert {user_of(pid) for pid in bot.processes()} == {USER_ID}
        assert await container.execute(*health_check) == (0, "ok")
        passed("The bot runs as its own user, and the health check passes.")
        await ask_for_a_hint(bot, party, discord)
        passed("A hint is given.")
        for arguments in (["doctor"], ["backup", "/tmp/farkle-backup.db"]):
            code, said = await container.run(*arguments)
            assert code == 0, said
        passed("Doctor and backup work beside the running bot.")
        before = party.look()
        await stop_cleanly(bot, service)
    code, said = await container.execute(*health_check)
    assert (code, "No bot answers" in said) == (1, True), said
    passed("The health check fails while the bot is down.")
    async with container.up() as bot:
        await play_to_the_end(party)
        assert party.look().game == game
        passed("The same game is played to its end after a kill and a restart.")
        await stop_cleanly(bot, service)
    return before


async def check_restore(container, service, party, backed_up, scratch):
    """Restore into a volume that has lost its database, from files that only another user of the host may read."""
    folder = scratch / "host"
    folder.mkdir(mode=0o700)
    for file in (container.files / "tmp/farkle-backup.db", container.volume / "farkle.db.erasures"):
        os.chown(shutil.copy(file, folder), 1000, 1000)
    building.call("rm", "-r", *container.volume.glob("farkle.db*"))
    as_root = ["--user=root", f"--volume={folder}:/host:ro"]
    copy = ("install", "--owner", "farkle", "--mode", "600", "/host/farkle.db.erasures", "/data")
    assert await container.execute(*copy, options=as_root) == (0, "")
    code, said = await container.run("restore", "/host/farkle-backup.db", options=as_root)
    assert (code, "list of erasures" in said) == (0, False), said
    async with container.up() as bot:
        await party.slash("board")
        await bot.until(lambda: party.look().is_open)
        assert (party.look().game, party.look().position) == (backed_up.game, backed_up.position)
        passed("A backup on the host is restored, and the bot shows the game as it stood.")
        await stop_cleanly(bot, service)


async def follow_the_route(name, files, service, scratch):
    async with StandIn() as discord:
        container = Container(name, files, service, discord, scratch)
        await container.prove_guard()
        passed("The stand-in's guard is loaded in the container.")
        party = Party(discord, computers=1, level="easy", target="3000")
        await check_bad_tokens(container, discord)
        await check_env_file(container, party)
        await check_setup(container)
        backed_up = await check_game(container, service, discord, party)
        await check_restore(container, service, party, backed_up, scratch)
        assert not discord.mistakes, discord.mistakes


def main(scratch):
    project = scratch / "project"
    building.copy_project(project)
    service = building.read_service(project)
    passed("Compose accepts compose.yaml with no .env beside it.")
    check_context(project, scratch)
    base = building.base_image(scratch)
    options = ("--build-arg", f"BASE={base}", *building.lend_pip_settings(scratch))
    with building.built(project, *options) as image, building.unpacked(image) as (name, files):
        passed(f"The Dockerfile builds on {base}.")
        asyncio.run(follow_the_route(name, files, service, scratch))


if __name__ == "__main__":
    has_compose = shutil.which("docker-compose") or shutil.which("docker")
    if not (all(map(shutil.which, TOOLS)) and has_compose and os.geteuid() == 0):
        sys.exit("This needs Linux, root, Docker Compose, and Debian's buildah, mmdebstrap, tini and procps.")
    with tempfile.TemporaryDirectory(prefix="farkle-image-") as folder:
        main(Path(folder))
