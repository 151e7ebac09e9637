"""The shortcuts through discord.py's private names do what its public ones would."""

import discord
from simcord.http import FakeWebhookAdapter

from farkle_bot.delivery import replies


async def test_an_update_is_the_librarys_own_request_less_the_echo(server, monkeypatch):
    sent, real = [], FakeWebhookAdapter.request

    def request(adapter, route, session=None, *, payload, proxy, proxy_auth, params=None):
        sent.append((route.method, route.path, payload, proxy, proxy_auth, params))
        return real(adapter, route, session, payload=payload, params=params)

    async def by_the_library(interaction, view):
        assert interaction.message.components == []
        await interaction.response.edit_message(view=view)

    await server.slash(server.ann, "start", computers=0)
    await server.roll(server.ann, "111523")
    monkeypatch.setattr(FakeWebhookAdapter, "request", request)
    server.bot.http.proxy, server.bot.http.proxy_auth = "a proxy", "its password"
    await server.select(server.ann, "5")
    await server.select(server.ann, "")
    monkeypatch.setattr(replies, "update_without_echo", by_the_library)
    await server.select(server.ann, "5")

    ours, _, theirs = sent
    assert theirs[2]["data"].pop("tts") is False
    assert (*ours[:-1], {"with_response": "1"}) == theirs
    assert theirs[2]["type"] == discord.InteractionResponseType.message_update.value
