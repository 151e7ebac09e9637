"""Uses the settings panel as a person would."""

from farkle_bot.store import servers
from tests.harness import messages
from tests.harness.payloads import walk

LABEL = 18
STRING_SELECT = 3
CHANNEL_SELECT = 8


def saved(server, guild=None):
    return server.query(servers.load, (guild or server.guild).id)


def form_fields(shown):
    """A form's text inputs, by their labels."""
    labels = (part for part in walk(shown.modal) if part["type"] == LABEL)
    return {label["label"].removeprefix("⚠️ "): label["component"] for label in labels}


class Panel:
    def __init__(self, server, user, message):
        self.server, self.user, self.message = server, user, message

    @classmethod
    async def open(cls, server, user=None, page=None, **options):
        user = user or server.admin
        panel = cls(server, user, (await server.slash(user, "settings", **options)).response)
        if page:
            await panel.press(page)
        return panel

    @property
    def text(self):
        return messages.text(self.message)

    def enabled(self, label):
        return messages.enabled(self.message, label)

    async def press(self, label):
        return await self.server.press(self.user, label, self.message)

    async def switch(self, name):
        assert (await self.click_beside(name)).acknowledged

    def click_beside(self, name):
        """Press the button that stands beside this setting."""
        [control] = [
            part["accessory"]
            for part in messages.components(self.message)
            if part.get("accessory") and part["components"][0]["content"].startswith(name)
        ]
        return self.user.click(self.message, custom_id=control["custom_id"])

    async def choose(self, *values, kind=STRING_SELECT):
        result = await self.user.select(self.message, values, custom_id=self.menu(kind)["custom_id"])
        assert result.acknowledged
        return result

    async def pick(self, action, value):
        """Choose in the menu whose id has this action."""
        ids = (part.get("custom_id", "") for part in messages.components(self.message))
        menu_id = next(key for key in ids if key.startswith(f"fk:{action}:"))
        assert (await self.user.select(self.message, [value], custom_id=menu_id)).acknowledged

    def menu(self, kind):
        return next(part for part in messages.components(self.message) if part["type"] == kind)

    async def fill(self, label, typed):
        """Open a form, type over the fields named by their labels, and submit it."""
        return await self.submit(await self.press(label), typed)

    async def submit(self, shown, typed):
        fields = form_fields(shown)
        assert typed.keys() <= fields.keys()
        texts = {field["custom_id"]: typed.get(label, field.get("value")) for label, field in fields.items()}
        result = await self.user.submit_modal(shown, texts)
        assert result.acknowledged
        return result
