"""The steps of setup, in order. Each looks at what is there first, so a second run does only what is left."""

import sys
from contextlib import suppress
from functools import partial

import click
import discord

from farkle_bot import policy, terminal
from farkle_bot.hosting import connecting, portal
from farkle_bot.hosting.setup import arrival, files, token
from farkle_bot.hosting.setup.talk import heading, tell
from farkle_bot.policy import POLICY_FILE, Host
from farkle_bot.settings import Settings, SetupError, Unavailable
from farkle_bot.ui.permissions import invite_link
from farkle_bot.ui.privacy import default_host

_INTERRUPTED = 130
_REFUSALS = (400, 403)


def set_up(settings: Settings, *, ask: bool, then_run: bool = False) -> Settings:
    """Go through every step, and return the settings with the working token.

    With `then_run`, the caller starts the bot afterwards.
    """
    again = f"Run `{terminal.command('setup')}` again to finish. What is done so far is kept."
    tell("This sets up your own Farkle bot. The bot is online only while this computer is on and running it.")
    try:
        settings = token.obtain(settings, ask=ask)
        application, bot = connecting.identity(settings)
        is_complete = _change_portal(settings, application, bot, ask=ask)
        _write_policy(settings, application, ask=ask)
        _name_what_is_left(application)
        _invite(settings, application, ask=ask, then_run=then_run)
    except (KeyboardInterrupt, click.Abort):
        tell("", f"Setup was stopped. {again}")
        sys.exit(_INTERRUPTED)
    except SetupError as error:
        raise type(error)(f"{error}\n{again}") from None
    if not (is_complete or then_run):
        raise Unavailable(f"Discord refused a change, but the bot works without it. {again}")
    return settings


def _change_portal(settings: Settings, application: discord.AppInfo, bot: discord.ClientUser, *, ask: bool) -> bool:
    """Make the changes that the host agrees to. Return False if Discord refused any."""
    heading(f"The settings of {application.name} on Discord")
    changes = list(portal.changes(application, bot))
    if not changes:
        tell("Nothing needs changing.")
        return True
    tell("Setup will make these changes, and leave the rest as it is:", *(f"- {each.summary}" for each in changes))
    if ask and not click.confirm("Go ahead? Press Enter for yes", default=True):
        tell(f"Nothing was changed. To make the changes later, run `{terminal.command('setup')}`.")
        return True
    made = [connecting.ask(settings, partial(_make, change.summary)) for change in changes]
    if all(made):
        tell("Done.")
    return all(made)


async def _make(summary: str, client: discord.Client) -> bool:
    """Work the change out afresh, since the host may have edited the portal while the question waited."""
    assert client.application
    assert client.user
    for change in portal.changes(client.application, client.user):
        if change.summary != summary:
            continue
        try:
            await change.make(client)
        except discord.HTTPException as error:
            if error.status not in _REFUSALS:
                raise
            tell(
                f"Discord refused this change: {summary} {connecting.describe_answer(error)}",
                f"Run `{terminal.command('setup')}` again later, or make the change yourself at {change.page}",
            )
            return False
    return True


def _write_policy(settings: Settings, application: discord.AppInfo, *, ask: bool) -> None:
    heading("The privacy policy")
    path = POLICY_FILE.absolute()
    try:
        saved = policy.read(path)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if saved and saved.host is None:
        tell(f"You have edited {path}, so it stays as it is.")
        return
    host = saved.host if saved else None
    if host is None:
        host = _ask_for_host(default_host(application)) if ask else default_host(application)
    text = policy.fill_in(host, settings.backups)
    if saved and saved.text == text:
        tell(f"{path} is up to date.")
        return
    files.write(path, policy.file_contents(text, host), secret=False)
    tell(f"The policy is saved in {path}, where you can edit it. Players read it with /farkle privacy.")


def _ask_for_host(default: Host) -> Host:
    tell(
        "Discord requires a policy that tells players what the bot keeps, who runs it and how to reach them. "
        "Players will see your two answers. Press Enter to take the one in brackets."
    )
    name = click.prompt("Who runs this bot?", default.name, prompt_suffix=" ")
    contact = click.prompt("Where can players write to you?", default.contact, prompt_suffix=" ")
    return Host(_one_line(name) or default.name, _one_line(contact) or default.contact)


def _one_line(answer: str) -> str:
    return " ".join("".join(each for each in answer if each.isprintable() or each.isspace()).split())


def _name_what_is_left(application: discord.AppInfo) -> None:
    if obstacles := list(portal.obstacles(application)):
        heading("What you must do now, because setup cannot")
        tell(*(f"- {each}" for each in obstacles))
    if advice := list(portal.advice(application)):
        heading("What you can do later, because setup cannot")
        tell(*(f"- {each}" for each in advice))


def _invite(settings: Settings, application: discord.AppInfo, *, ask: bool, then_run: bool) -> None:
    heading("Your server")
    start = f"Start the bot with `{terminal.command('run')}`. Its commands appear in Discord once it is running."
    link = f"Invite link: {invite_link(application.id)}"
    if not ask:
        tell(start, "Open the link, choose your server and press Authorize.")
        click.echo(link)
        return
    if server := arrival.first_server(settings):
        tell(f"The bot is already in {server}. This link adds it to another server.")
        click.echo(link)
    else:
        tell("Open this link, choose your server and press Authorize.")
        click.echo(link)
        if not _wait_for_arrival(settings):
            tell("", "Setup is finished, and the link works at any time.", start)
            sys.exit(0)
    if then_run:
        tell(
            "The bot starts now, so leave this window open.",
            "When you see the word Ready below, type /farkle help in your server.",
            "",
        )
    else:
        tell(start, "Then type /farkle help in your server.")


def _wait_for_arrival(settings: Settings) -> bool:
    """Return False if the host stopped the wait."""
    with suppress(KeyboardInterrupt):
        tell("Waiting for the bot to arrive. You can stop waiting with Ctrl-C, and nothing is lost.")
        server = arrival.wait(settings)
        tell(f"The bot has arrived in {server}." if server else "The bot is in no server yet. The link still works.")
        return True
    return False
