"""The yardstick: a discord.py bot that answers each click with a board of our shape, with no rules and no database.

Its buttons are dynamic items, discord.py's way to outlive a restart. With --lean it skips discord.py's routing too.
"""

import os
import random
import re
import sys
from typing import Any, Self

import discord
from discord import app_commands, ui
from discord.ext import commands

LEAN = "--lean" in sys.argv

_BAR = "<:blue_2:1456074443980800007>" * 4
_RACE = f"-# First to 10,000 · Game 1\n{_BAR} **3,150 👑👉 Ann**\n{_BAR} 2,400 · Bob\n-# Ann leads by 750"
_TURN = (
    "**Ann rolls a 1 and a 5** (+150)\nAt stake: **{}**\n-# Farkle risk: 🟢 8% rolling 5, 🟢 16% rolling 4\n"
    "-# ⏳ Time runs out <t:1800000000:R>"
)


class Key(ui.DynamicItem[ui.Button[ui.LayoutView]], template=r"fk:.+"):
    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(view=board())


def key(label: str, custom_id: str, emoji: str | None = None) -> ui.Item[Any]:
    button = ui.Button[ui.LayoutView](label=label, custom_id=f"fk:{custom_id}", emoji=emoji)
    return button if LEAN else Key(button)


def board() -> ui.LayoutView:
    faces, points = random.choices("123456", k=6), random.randrange(50, 1_000, 50)
    dice = [key(face, f"die:1:1.1:{index}", "🎲") for index, face in enumerate(faces)]
    parts: list[ui.Item[Any]] = [
        ui.TextDisplay(_RACE),
        ui.Container(ui.TextDisplay(_TURN.format(points)), accent_colour=0x5865F2),
        ui.ActionRow(*dice[:3]),
        ui.ActionRow(*dice[3:]),
        ui.ActionRow(key("Keep a 1 (+100), roll 5", "keep:1:1.1:1")),
        ui.ActionRow(key("Keep 1·5 (+150), roll 4", "keep:1:1.1:15")),
        ui.ActionRow(key("Roll 4 dice", "roll:1:1.1"), key(f"Bank {points}", "bank:1:1.1")),
        ui.ActionRow(key("More", "more:1"), key("Hint", "hint:1:1.1")),
    ]
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    view.stop()  # Keeps it out of discord.py's store.
    return view


farkle = app_commands.Group(name="farkle", description="Farkle")


@farkle.command(description="Post a board")
async def start(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(view=board())


async def answer_click(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(view=board())


class Baseline(commands.Bot):
    async def setup_hook(self) -> None:
        if LEAN:
            self.add_listener(answer_click, "on_interaction")
        else:
            self.add_dynamic_items(Key)
        self.tree.add_command(farkle)
        await self.tree.sync()


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        sys.exit("This bot runs only against the stand-in. Use `make bench`.")
    bot = Baseline(commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None)
    bot.run(os.environ["DISCORD_TOKEN"])
