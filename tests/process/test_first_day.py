"""What a new host meets: the portal's traps, a stale token, a proxy and a wrong folder."""

import socket
import sys

import pytest
from discord import InteractionType

from benchmarks.wire.party import Party
from benchmarks.wire.payloads import APPLICATION, TOKEN, text
from benchmarks.wire.process import BotProcess
from benchmarks.wire.standin import Fault
from tests.process.helpers import farkle_bot


async def said(discord, party, command, **options):
    answer = await discord.interactions.slash(party.people[0], party.channel, command, **options)
    return text(discord.messages.get(answer.message_id))


async def test_a_server_with_the_commands_alone_is_given_the_link_and_keeps_its_privacy_command(discord, bot):
    party = Party(discord)
    discord.gateway.without_the_bot.add(party.guild)
    await bot.start()
    for command in ("daily", "tournament", "leaderboard", "help", "void"):
        assert f"client_id={APPLICATION}&scope=bot" in await said(discord, party, command)
    assert "Your data" in await said(discord, party, "privacy")


async def test_an_entry_point_is_left_alone_and_a_leftover_command_gets_a_word(discord, bot):
    party = Party(discord)
    entry = {"id": "7", "name": "launch", "type": 4, "handler": 2, "name_localizations": {"de": "starten"}}
    discord.commands = [entry, {"id": "8", "name": "ping", "type": 1}]
    await bot.start()
    assert [command["name"] for command in discord.commands] == ["farkle", "launch"]
    assert discord.commands[1].items() >= entry.items()
    assert "left over from an earlier bot" in await said(discord, party, "roll")
    launch = await discord.interactions._send(
        party.people[0], party.channel, InteractionType.application_command.value, entry, None
    )
    assert "left over" in text(discord.messages.get(launch.message_id))
    assert f"Database: {bot.database}\nThe database is empty, which is right for a new bot." in bot.log()
    await party.sit_down()
    await bot.stop()
    await bot.start()
    assert "is empty" not in bot.log()
    await bot.until(lambda: list(bot.folder.glob("farkle.db.backups/*.db")))


async def test_a_stale_token_is_traced_to_the_environment(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    code, line = await farkle_bot(discord, tmp_path, "run", DISCORD_TOKEN="stale")
    assert code == 78
    assert f"came from the environment (unset it to use the different one in {tmp_path / '.env'})" in line


@pytest.mark.parametrize("login", ["me:пароль", "a%3Ab:c", "me:wrong"])
async def test_a_proxy_login_that_cannot_work_is_one_line(discord, tmp_path, login):
    discord.inject(Fault("/users/@me", status=407))
    code, line = await farkle_bot(discord, tmp_path, "run", HTTPS_PROXY=discord.url.replace("//", f"//{login}@"))
    assert (code, line.count("\n"), "HTTPS_PROXY" in line, login in line) == (78, 1, True, False)


async def test_every_request_goes_through_the_proxy(discord, bot):
    party = Party(discord)
    with socket.socket() as deaf:  # Ours, and not listening. The stand-in answers a proxy's requests as its own.
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code, line = await farkle_bot(discord, bot.folder, "run", HTTPS_PROXY=nowhere.replace("//", "//me:secret@"))
        assert (code, "Check the proxy" in line, "secret" in line) == (75, True, False)
        assert (await farkle_bot(discord, bot.folder, "doctor", https_proxy=nowhere, no_proxy="127.0.0.1"))[0] == 0
        bot.variables |= {"DISCORD_STANDIN": nowhere, "https_proxy": discord.url.removeprefix("http://")}
        await bot.start()
        await party.sit_down()
        assert (await party.step()).kind == "update"


@pytest.mark.parametrize("scopes", [["applications.commands"], ["applications.commands", "bot"]])
async def test_the_doctor_reads_the_portal(discord, bot, scopes):
    is_right = "bot" in scopes
    config = {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": "8"}}} | ({"1": {}} if is_right else {})
    policy = "https://example.com/policy" if is_right else None
    discord.application |= {
        "integration_types_config": config,
        "privacy_policy_url": policy,
        "bot_public": not is_right,
    }
    code, report = await farkle_bot(discord, bot.folder, "doctor")
    assert (code, "3.37" in report) == (0, True)
    for tip in ("Add App button", "Turn on User Install", "first set Install Link to None", "no privacy policy"):
        assert (tip in report) != is_right


async def test_a_file_follows_a_deferred_answer_and_is_sent_whole_at_a_retry(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    await party.step()
    await party.slash("leave")
    await bot.stop()
    hasty = "from farkle_bot.delivery import replies; replies.DEFER_AFTER = 0; from farkle_bot.cli import main; main()"
    async with BotProcess(discord, bot.folder, (sys.executable, "-c", hasty, "run"), "hasty") as deferring:
        await deferring.start()
        answer = await discord.interactions.slash(party.people[0], party.channel, "verify")
        retry = discord.inject(Fault(f"PATCH .*{answer.id}", status=429, retry_after=0.01))
        await deferring.until(lambda: discord.messages.get(answer.message_id).get("uploaded"))
    assert (answer.kind, retry.hits) == ("defer", 1)
    assert discord.messages.get(answer.message_id)["uploaded"] == ["farkle-game-1.json"]
