"""Compares the application in Discord's developer portal with what the bot needs.

What a token can mend is a Change, which setup makes. The rest are sentences that tell the host what to do.
"""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import discord
from discord.http import Route

from farkle_bot.hosting.connecting import PORTAL
from farkle_bot.policy import POLICY_FILE
from farkle_bot.settings import SetupError
from farkle_bot.ui.faces import ICON, picture
from farkle_bot.ui.permissions import INVITED_WITH

DESCRIPTION = "Farkle, the dice game: roll, keep what scores, and bank before your luck runs out. Type /farkle help."

_APPLICATION, _BOT_USER = "/applications/@me", "/users/@me"
_GUILD_INSTALL, _USER_INSTALL = "0", "1"
_COMMANDS_SCOPE = "applications.commands"

Json = dict[str, Any]


@dataclass(frozen=True)
class Change:
    summary: str
    page: str
    """This is the address at which the host could make the change by hand."""
    route: str
    fields: Json

    async def make(self, client: discord.Client) -> None:
        # `AppInfo.edit` cannot turn User Install on without also giving the application an install link.
        await client.http.request(Route("PATCH", self.route), json=self.fields)


def changes(application: discord.AppInfo, bot: discord.ClientUser) -> Iterator[Change]:
    """Yield the changes that fill in what is missing. None takes away or replaces what the host has set."""
    if install := _install_change(application):
        yield install
    information, bot_page = _page(application, "information"), _page(application, "bot")
    if not application.description:
        yield Change("Add a short description of the game.", information, _APPLICATION, {"description": DESCRIPTION})
    if not application.icon:
        yield Change(
            "Give the application a picture of dice as its icon.", information, _APPLICATION, {"icon": _icon()}
        )
    if not bot.avatar:
        yield Change("Give the bot a picture of dice as its avatar.", bot_page, _BOT_USER, {"avatar": _icon()})


def obstacles(application: discord.AppInfo) -> Iterator[str]:
    """Yield what the host must do by hand before anyone can play."""
    if application.interactions_endpoint_url:
        yield _clear_endpoint(application)
    if application.bot_require_code_grant:
        yield f"The invite link cannot work. Turn off Requires OAuth2 Code Grant at {_page(application, 'bot')}"


def require_gateway_interactions(application: discord.AppInfo | None) -> None:
    if application and application.interactions_endpoint_url:
        raise SetupError(_clear_endpoint(application))


def advice(application: discord.AppInfo) -> Iterator[str]:
    """Yield what only the host can do, though the bot works without it."""
    if not application.privacy_policy_url:
        yield (
            f"The application has no privacy policy address, which Discord's terms require. Put the text of "
            f"{POLICY_FILE} on any public web page, and enter that page's address as Privacy Policy URL at "
            f"{_page(application, 'information')}"
        )
    if application.bot_public:
        yield (
            "Anyone can invite the bot to their own server. If you would rather keep it to yourself, first set "
            f"Install Link to None at {_page(application, 'installation')} and then turn off Public Bot at "
            f"{_page(application, 'bot')}"
        )


def _page(application: discord.AppInfo, name: str) -> str:
    return f"{PORTAL}/{application.id}/{name}"


def _clear_endpoint(application: discord.AppInfo) -> str:
    """A token could clear it, but another program may depend on it."""
    page = _page(application, "information")
    return f"Discord would send every command elsewhere. Clear the Interactions Endpoint URL at {page}"


def _install_change(application: discord.AppInfo) -> Change | None:
    """Return one change for both kinds of install, because Discord replaces their settings together."""
    guild, user = application.guild_integration_config, application.user_integration_config
    for_servers = _as_json(guild.oauth2_install_params if guild else None)
    for_people = _as_json(user.oauth2_install_params if user else None)
    fields: Json = {}
    summaries = []
    present = for_servers or _as_json(application.install_params)
    # Install settings are what makes Discord's own install link, which a private bot may not have. User Install comes
    # with such settings, so if it is on and there are none, the host has set the link to None.
    has_removed_the_link = user and not (present or for_people)
    if application.bot_public and not (application.custom_install_url or has_removed_the_link):
        for_servers = _with_the_bot(present)
        for_people = for_people or {"scopes": [_COMMANDS_SCOPE], "permissions": "0"}
        if for_servers != present:
            fields["install_params"] = for_servers
            summaries.append("Let the Add App button on its profile add the bot, which may then post and open threads.")
    if user and not guild:
        summaries.append("Turn on Guild Install, so that the bot can join servers.")
    if not user:
        summaries.append("Turn on User Install, so that people can also play in direct messages.")
    if not summaries:
        return None
    fields["integration_types_config"] = {
        kind: {"oauth2_install_params": params} if params else {}
        for kind, params in ((_GUILD_INSTALL, for_servers), (_USER_INSTALL, for_people))
    }
    return Change(" ".join(summaries), _page(application, "installation"), _APPLICATION, fields)


def _as_json(params: discord.AppInstallParams | None) -> Json | None:
    return {"scopes": sorted(params.scopes), "permissions": str(params.permissions.value)} if params else None


def _with_the_bot(params: Json | None) -> Json:
    scopes, permissions = (params["scopes"], int(params["permissions"])) if params else ([_COMMANDS_SCOPE], 0)
    if not discord.Permissions(permissions).administrator:
        permissions |= INVITED_WITH.value
    return {"scopes": sorted({*scopes, "bot"}), "permissions": str(permissions)}


def _icon() -> str:
    return f"data:image/png;base64,{base64.b64encode(picture(ICON)).decode()}"
