"""Teaches SimCord what the real Discord refuses, drops as a copy, or never sends."""

import re

from discord import ChannelType
from simcord import MemberActor
from simcord.backend.errors import BackendError
from simcord.backend.models import channel as channels
from simcord.http import router

from tests.harness.messages import components

BARRED_WORD = "barred"
NONCE_LASTS = 150


def _dispatch(backend, method, path, *, _real=router.dispatch, **request):
    found, body = re.match(r"/channels/(\d+)", path), request.get("json")
    if channel := found and backend.channels.get(int(found[1])):
        if channel.type == ChannelType.private_thread.value and backend.bot_user.id not in channel.thread_members:
            raise BackendError(403, 50001, "Missing Access")
        if method == "POST" and path.endswith("/threads"):
            if (channel.type == ChannelType.news.value) != (body["type"] == ChannelType.news_thread.value):
                raise BackendError(400, 50024, "Cannot execute action on this channel type")
            if BARRED_WORD in body["name"]:
                raise BackendError(400, 200001, "Title was blocked by automatic moderation")
    if not (method == "POST" and isinstance(body, dict) and body.get("enforce_nonce")):
        return _real(backend, method, path, **request)
    sent, now = vars(backend).setdefault("sent_by_nonce", {}), backend.clock.elapsed
    if body["nonce"] not in sent or now - sent[body["nonce"]][0] > NONCE_LASTS:
        sent[body["nonce"]] = now, _real(backend, method, path, **request)
    return sent[body["nonce"]][1]


async def _select(self, message, values, *, _real=MemberActor.select, custom_id=None):
    for menu in (part for part in components(message) if custom_id in (None, part.get("custom_id"))):
        shown = [option["value"] for option in menu.get("options", ()) if option.get("default")]
        assert not shown or shown != list(values), "Discord sends nothing for the option that a menu shows"
    return await _real(self, message, values, custom_id=custom_id)


router.dispatch, MemberActor.select = _dispatch, _select
channels.THREAD_TYPES += (ChannelType.news_thread.value,)
