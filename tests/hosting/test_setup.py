"""`farkle-bot setup`, run in this process against the stand-in. `tests/process` has it at a real terminal."""

# ruff: noqa: ASYNC240 (a test may wait for the disk)

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from discord.http import Route

from benchmarks.wire.payloads import APPLICATION, TOKEN
from benchmarks.wire.standin import Fault, StandIn
from farkle_bot import terminal
from farkle_bot.cli import main
from farkle_bot.hosting.setup import arrival
from farkle_bot.settings import VARIABLES, saved_token
from farkle_bot.ui.permissions import INVITED_WITH, invite_link

ENV, POLICY = Path(".env"), Path("privacy-policy.md")
LINK = invite_link(int(APPLICATION))
NO_INSTALL_LINK = {"0": {}, "1": {}}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


@pytest.fixture
async def discord(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper() in (*VARIABLES, "HTTPS_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setattr("farkle_bot.hosting.connecting.start_logging", lambda *_, **__: None)  # It is global.
    monkeypatch.setattr(arrival, "_PAUSE", 0.01)
    monkeypatch.setattr(arrival, "_PAUSE_AFTER_A_FAILURE", 0.01)
    async with StandIn() as standin:
        monkeypatch.setattr(Route, "BASE", f"{standin.url}/api/v10")
        yield standin
    assert not standin.mistakes


@pytest.fixture
def attended(monkeypatch):
    monkeypatch.setattr(terminal, "is_attended", lambda: True)


async def setup(*options, typed=TOKEN, **environment):
    """Return the exit code and all that was printed."""
    result = await asyncio.to_thread(
        CliRunner().invoke, main, ["setup", *options], input=f"{typed}\n", env=environment, catch_exceptions=False
    )
    assert TOKEN not in result.output
    return result.exit_code, result.output


def state(discord):
    """Return all that setup could change. A file's ctime moves even if only its mode is set."""
    files = {path.name: (path.read_bytes(), path.stat().st_ctime_ns) for path in Path().iterdir()}
    return files, len(discord.portal.edits)


def assert_finished(discord):
    installs = discord.application["integration_types_config"]
    assert installs["0"]["oauth2_install_params"] == {
        "scopes": ["applications.commands", "bot"],
        "permissions": str(INVITED_WITH.value),
    }
    assert installs["1"]["oauth2_install_params"]["scopes"] == ["applications.commands"]
    assert all([discord.application["description"], discord.application["icon"], discord.portal.bot["avatar"]])
    assert len(discord.portal.edits) == 4
    assert (saved_token(), set(Path().iterdir())) == (TOKEN, {ENV, POLICY})


@pytest.mark.parametrize("source", ["environment", "file", "standard input"])
async def test_yes_does_everything_and_a_second_run_changes_nothing(discord, source):
    if source == "file":
        ENV.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    environment = {"DISCORD_TOKEN": TOKEN} if source == "environment" else {}
    code, said = await setup("--yes", typed=TOKEN if source == "standard input" else "", **environment)
    assert (code, said.endswith(f"{LINK}\n")) == (0, True)
    assert_finished(discord)
    assert sys.platform == "win32" or ENV.stat().st_mode & 0o777 == 0o600
    assert r"write to @the\_host on Discord" in POLICY.read_text()
    before = state(discord)
    assert (await setup("--yes", typed=""))[0] == 0
    assert state(discord) == before


@pytest.mark.parametrize(("typed", "words"), [("", "no working token"), ("0f" * 32, "Public Key"), ("a.b.c", "accept")])
async def test_yes_without_a_good_token_writes_nothing(discord, typed, words):
    code, said = await setup("--yes", typed=typed)
    assert (code, words in said, state(discord)) == (78, True, ({}, 0))


async def test_without_a_terminal_it_names_yes(discord):
    code, said = await setup()
    assert (code, "add --yes" in said, state(discord)) == (78, True, ({}, 0))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
async def test_a_refused_token_is_replaced_and_the_rest_of_the_file_is_kept(discord, encoding):
    text = "# Zoë’s café\r\nDISCORD_TOKEN={}\r\n\r\nFARKLE_BACKUPS=7 # a week\r\n"
    ENV.write_bytes(text.format("an.old.one").encode(encoding))
    assert (await setup("--yes"))[0] == 0
    assert ENV.read_bytes() == text.format(TOKEN).encode(encoding)
    assert "last 7 daily backups" in POLICY.read_text()


async def test_another_working_token_is_not_overwritten(discord):
    discord.tokens.add("an.other.bot")
    ENV.write_text("DISCORD_TOKEN=an.other.bot\n")
    code, said = await setup("--yes", DISCORD_TOKEN=TOKEN)
    assert (code, "not saved" in said, saved_token()) == (0, True, "an.other.bot")


async def test_a_stale_token_in_the_environment_does_not_hide_the_saved_one(discord):
    ENV.write_text(f"DISCORD_TOKEN={TOKEN}\n")
    code, said = await setup("--yes", typed="", DISCORD_TOKEN="an.old.one")
    assert (code, "also set in the environment" in said) == (0, True)


@posix_only
async def test_a_linked_env_file_stays_linked(discord):
    Path("real").write_text("# Mine\n")
    ENV.symlink_to("real")
    await setup("--yes")
    assert (ENV.is_symlink(), Path("real").read_text()) == (True, f"# Mine\nDISCORD_TOKEN={TOKEN}\n")


async def test_a_write_that_fails_leaves_the_old_file(discord, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    ENV.write_text("# Mine\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    code, said = await setup("--yes")
    assert (code, "No space left" in said, ENV.read_text(), list(Path().iterdir())) == (78, True, "# Mine\n", [ENV])


@pytest.mark.parametrize("chosen", [{"bot_public": False}, {"custom_install_url": "https://example.com/add"}])
async def test_what_the_host_has_set_is_left_alone(discord, chosen):
    discord.application |= chosen | {"description": "Ours", "icon": "abc", "integration_types_config": {"0": {}}}
    discord.portal.bot["avatar"] = "abc"
    for _ in range(2):
        assert (await setup("--yes"))[0] == 0
    assert discord.portal.edits == [{"integration_types_config": NO_INSTALL_LINK}]


async def test_an_install_link_that_the_host_removed_does_not_come_back(discord):
    await setup("--yes")
    discord.application |= {"install_params": None, "integration_types_config": NO_INSTALL_LINK}
    before = state(discord)
    await setup("--yes")
    assert state(discord) == before


async def test_permissions_beyond_ours_are_kept(discord):
    manage_roles = 1 << 28
    theirs = {"scopes": ["bot"], "permissions": str(manage_roles)}
    discord.application["integration_types_config"] = {"0": {"oauth2_install_params": theirs}}
    await setup("--yes")
    after = discord.application["integration_types_config"]["0"]["oauth2_install_params"]
    assert after == {"scopes": ["bot"], "permissions": str(manage_roles | INVITED_WITH.value)}


@pytest.mark.parametrize(
    ("field", "needs_doing", "done", "words"),
    [
        ("privacy_policy_url", None, "https://example.com", "Privacy Policy URL at .*/information"),
        ("bot_require_code_grant", True, False, "Code Grant at .*/bot"),
        ("interactions_endpoint_url", "https://example.com", None, "Endpoint URL at .*/information"),
    ],
)
async def test_what_a_token_cannot_do_is_named_while_it_needs_doing(discord, field, needs_doing, done, words):
    for value in (needs_doing, done):
        discord.application[field] = value
        _, said = await setup("--yes")
        assert bool(re.search(words.replace(".*", f".*/{APPLICATION}"), said)) == (value == needs_doing)


async def test_the_policy_follows_the_settings_until_the_host_edits_it(discord):
    await setup("--yes")
    await setup("--yes", FARKLE_BACKUPS="0")
    assert "no daily backups" in POLICY.read_text()
    POLICY.write_text(POLICY.read_text().replace("dice game", "great dice game"))
    before = state(discord)
    assert "You have edited" in (await setup("--yes"))[1]
    assert state(discord) == before


def fail_request(discord, number, **how):
    """Let so many requests through, and then fail every one. Return the fault."""
    discord.inject(Fault("", times=number))
    return discord.inject(Fault("", times=1_000, **how))


@pytest.mark.parametrize(
    ("how", "expected", "words"),
    [
        ({"drop": True}, 75, "Cannot reach Discord"),
        ({"status": 503}, 75, "HTTP 503"),
        ({"status": 429, "retry_after": 600}, 75, "again in 10 min"),
        ({"status": 401}, 78, "Reset Token"),
    ],
)
@pytest.mark.parametrize("number", [0, 1, 2, 4, 6, 9, 12, 15])
async def test_a_second_run_finishes_after_a_failure_at_any_step(discord, number, how, expected, words):
    fail_request(discord, number, **how)
    code, said = await setup("--yes")
    assert (code, words in said, "setup` again" in said) == (expected, True, True)
    discord.faults.clear()
    has_passed_the_login = number >= 2
    assert (await setup("--yes", typed="" if has_passed_the_login else TOKEN))[0] == 0
    assert_finished(discord)


async def test_a_short_rate_limit_is_waited_out(discord):
    limit = discord.inject(Fault("PATCH", status=429, retry_after=0.01, times=3))
    assert ((await setup("--yes"))[0], limit.hits) == (0, 3)
    assert_finished(discord)


@pytest.mark.parametrize("number", range(4))
async def test_a_refused_change_holds_up_nothing_else(discord, number):
    discord.inject(Fault("PATCH", times=number))
    discord.inject(Fault("PATCH", status=400))
    code, said = await setup("--yes")
    assert (code, "refused this change" in said, LINK in said, len(discord.portal.edits)) == (75, True, True, 3)
    assert (await setup("--yes", typed=""))[0] == 0
    assert_finished(discord)


async def test_it_asks_again_after_each_mistake_and_takes_no_for_an_answer(discord, attended):
    discord.gateway.add_guild()
    ENV.write_text("DISCORD_TOKEN=an.old.one\n")
    answers = ["aB3-_xYz" * 4, "", "still.not.right", f"Bot {TOKEN}", "n", " Ann  Lee ", "ann@example.com"]
    code, said = await setup(typed="\n".join(answers))
    assert (code, said.count("Token:"), said.count("does not accept"), "Client Secret" in said) == (0, 4, 2, True)
    assert (saved_token(), discord.portal.edits, "already in Server" in said) == (TOKEN, [], True)
    assert re.search("run by Ann Lee, .* write to ann@example.com", POLICY.read_text())


async def test_the_wait_outlasts_a_lost_network(discord, attended):
    discord.inject(Fault("/guilds", times=2))
    outage = discord.inject(Fault("/guilds", drop=True, times=6))
    running = asyncio.create_task(setup(typed=f"{TOKEN}\n\n\n"))
    while outage.hits < outage.times and not running.done():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    discord.gateway.guilds[discord.gateway.add_guild()]["name"] = "Dice\x1b[2Jclub"
    code, said = await running
    assert (code, said.count("keeps trying"), "has arrived in Dice [2Jclub" in said) == (0, 1, True)
