"""Plays the demo with scripted dice."""

import asyncio

from simcord.results import ResponseMessage

from farkle_bot.model import timing
from farkle_bot.store import places
from tests.harness import messages
from tests.harness.panel import form_fields


class Tour:
    """`board` is the message whose buttons are pressed. It follows the channel's game as that moves."""

    def __init__(self, demo, chance):
        self.demo, self.chance = demo, chance
        self.board = None

    async def slash(self, player, command, **options):
        return (await player.slash(self.demo.channel, f"farkle {command}", **options)).response

    async def click(self, player, message, action):
        """Press a button by the start of its id after "fk:", which is the same in every language."""
        ids = (each["custom_id"] for each in messages.buttons(message))
        return await player.click(message, custom_id=next(key for key in ids if f"{key}:".startswith(f"fk:{action}:")))

    async def press_label(self, player, label, message):
        return await player.click(message, custom_id=messages.button(message, label)["custom_id"])

    async def choose(self, player, placeholder, message, value):
        menu = next(part for part in messages.components(message) if part.get("placeholder") == placeholder)
        await player.select(message, [value], custom_id=menu["custom_id"])

    async def fill(self, player, label, message, typed):
        """Open a form by its button's label, type over the fields named by their labels, and submit it."""
        shown = await self.press_label(player, label, message)
        fields = form_fields(shown)
        held = {field["custom_id"]: field.get("value") for field in fields.values()}
        await player.submit_modal(shown, held | {fields[name]["custom_id"]: text for name, text in typed.items()})

    async def press(self, player, action):
        result = await self.click(player, self.board, action)
        await self.follow()
        return result

    async def follow(self):
        """Wait until the bot has drawn everything, and find the board again."""
        services = self.demo.bot.services
        while any(board.is_busy() for board in services.boards._live.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        if not self.board.ephemeral and (match := await self.match()) and match.location.messages.board_id:
            backend = self.demo.discord.backend
            self.board = ResponseMessage(
                self.demo.discord, backend.get_message(match.location.channel_id, match.location.messages.board_id)
            )

    async def match(self):
        """The channel's open game, or else the last to end there."""
        db, channel_id = self.demo.bot.services.db, self.demo.channel.id
        found = await db.read(places.open_to, channel_id) or await db.read(places.ended_in, channel_id, 0, False)
        return next(iter(found), None)

    async def computers_play(self):
        while (match := await self.match()) and match.computer_up:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await asyncio.sleep(0.05)
        await self.follow()

    async def roll(self, player, dice, keep=""):
        """Roll `dice`, and then select `keep` unless the bot has."""
        self.chance.script(dice)
        await self.press(player, "roll")
        if messages.selected(self.board):
            await asyncio.sleep(timing.UNSEEN + 0.05)
        else:
            await self.select(player, keep)

    async def keep(self, player, keep, dice):
        """Press the Keep button that takes `keep`, and have `dice` come up."""
        await asyncio.sleep(timing.UNSEEN + 0.05)
        self.chance.script(dice)
        match = await self.match()
        await self.press(player, f"keep:{match.id}:{match.position}:{keep}")
        await asyncio.sleep(timing.UNSEEN + 0.05)

    async def select(self, player, keep):
        for face in keep:
            die = next(d for d in messages.dice(self.board) if d["label"] == face and d["style"] != messages.GREEN)
            await player.click(self.board, custom_id=die["custom_id"])

    async def bank(self, player, *rolls):
        for dice in rolls:
            await self.roll(player, *dice.split())
        await self.press(player, "bank")
