"""`/farkle scorepad`, and the pad's buttons."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from farkle_bot.delivery import pads as messages
from farkle_bot.delivery.failures import attempt
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.venue import DiscordVenue
from farkle_bot.engine.errors import Refusal
from farkle_bot.model import pad as sheets
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Player
from farkle_bot.model.pad import Pad, Sheet
from farkle_bot.model.pad_players import split_players
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.view import has_a_second_turn
from farkle_bot.play.games import TypedRules
from farkle_bot.play.pads import PadButton
from farkle_bot.ui.game.pad import as_typed, total_form
from farkle_bot.ui.names import bare, is_blank
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.text import lines
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import Typed, mentioned_user, suggest_opening, suggest_rules, suggest_target


class ScorePad(FarkleCog):
    @command(description="Keep the score of a game with real dice")
    @app_commands.describe(
        players="2 to 8 names or @mentions in order of play, with commas between",
        rules="A preset's name or a rule code, in place of this server's rules",
        target="The score to reach, such as 5,000 or 10,000",
        opening="The least that a player's first bank must be: off, or such as 500",
    )
    @app_commands.autocomplete(rules=suggest_rules, target=suggest_target, opening=suggest_opening)
    async def scorepad(
        self,
        reply: Reply,
        players: app_commands.Range[str, 1, 500],
        rules: Typed | None = None,
        target: Typed | None = None,
        opening: Typed | None = None,
    ) -> None:
        try:
            seated = await _players(reply, players)
            typed = TypedRules(rules, target, opening)
            pad = await self.services.pads.open(reply.actor, seated, typed, DiscordVenue(reply).language)
        except Refusal as refusal:
            options = {"players": players, "rules": rules, "target": target, "opening": opening}
            await reply.private(lines(explain(refusal), as_typed(options)))
        else:
            await messages.post(reply, pad, self.services.boards.faces)

    @action("pad-die")
    async def tap(self, reply: Reply, pad_id: int, position: int, face: int) -> None:
        await self._press(reply, pad_id, position, partial(sheets.tap, face=face))

    @action("pad-roll")
    async def roll_on(self, reply: Reply, pad_id: int, position: int) -> None:
        await self._press(reply, pad_id, position, sheets.roll_on)

    @action("pad-bank")
    async def bank(self, reply: Reply, pad_id: int, position: int, shown: int) -> None:
        await self._press(reply, pad_id, position, partial(sheets.bank, shown=shown))

    @action("pad-farkle")
    async def farkle(self, reply: Reply, pad_id: int, position: int) -> None:
        await self._press(reply, pad_id, position, sheets.farkle)

    @action("pad-piggyback")
    async def piggyback(self, reply: Reply, pad_id: int, position: int) -> None:
        await self._press(reply, pad_id, position, sheets.piggyback)

    @action("pad-undo")
    async def undo(self, reply: Reply, pad_id: int, position: int) -> None:
        await self._press(reply, pad_id, position, sheets.undo)

    @action("pad-type")
    async def ask_for_total(self, reply: Reply, pad_id: int, position: int) -> None:
        async def open_form(button: PadButton) -> Pad:
            pad = await self.services.pads.load_for_press(reply.actor, button)
            await reply.form(total_form(pad, reply.interaction.id))
            return pad

        await self._answer(reply, pad_id, position, open_form)

    @action("pad-total")
    async def enter_total(self, reply: Reply, pad_id: int, position: int, _form_id: int) -> None:
        await self._press(reply, pad_id, position, partial(sheets.enter_total, typed=reply.fields["total"]))

    @action("pad-down")
    async def move_down(self, reply: Reply, pad_id: int, position: int) -> None:
        async def post_again(button: PadButton) -> Pad:
            pad = await self.services.pads.load_for_press(reply.actor, button)
            await reply.defer()
            await messages.post(reply, pad, self.services.boards.faces)
            # The old message is given up only once the new one is there for all who could see the old.
            if reply.is_on_private_message or reply.reach is not Reach.PRIVATE:
                moved = await self.services.pads.note_moved(pad_id, button.message_id)
                await messages.redraw(reply, moved, self.services.boards.faces)
            return pad

        await self._answer(reply, pad_id, position, post_again)

    @action("pad-again")
    async def play_again(self, reply: Reply, pad_id: int, position: int) -> None:
        async def post_blank_pad(button: PadButton) -> Pad:
            finished, blank = await self.services.pads.play_again(reply.actor, button)
            await messages.redraw(reply, finished, self.services.boards.faces)
            await messages.post(reply, blank, self.services.boards.faces)
            return finished

        await self._answer(reply, pad_id, position, post_blank_pad)

    async def _press(self, reply: Reply, pad_id: int, position: int, change: Callable[[Sheet], Sheet]) -> None:
        async def save_and_show(button: PadButton) -> Pad:
            pad = await self.services.pads.press(reply.actor, button, change)
            await messages.redraw(reply, pad, self.services.boards.faces)
            return pad

        await self._answer(reply, pad_id, position, save_and_show)

    async def _answer(
        self, reply: Reply, pad_id: int, position: int, act: Callable[[PadButton], Awaitable[Pad]]
    ) -> None:
        """Answer one press on a message at a time. If the message was behind, redraw it and say so."""
        async with self.message_lock(reply):
            try:
                pad = await act(PadButton(pad_id, position, reply.message_id or 0))
            except Refused as refusal:
                if refusal.why is not Why.PAD_CHANGED:
                    raise
                pad = await self.services.pads.load(pad_id)
                await messages.redraw(reply, pad, self.services.boards.faces)
                await reply.fail(refusal)
        await self._add_picture(reply, pad)

    async def _add_picture(self, reply: Reply, pad: Pad) -> None:
        """Edit the chart into a result that is already up. Undo need not wait for it, and then it is dropped."""
        game = pad.sheet.game
        if not (game.over and has_a_second_turn(game)):
            return
        if picture := await messages.race_picture(reply, pad, self.services.heavy):
            async with self.message_lock(reply):
                if (now := await self.services.pads.load(pad.id)).sheet.position == pad.sheet.position:
                    await attempt(messages.redraw(reply, now, self.services.boards.faces, picture))


async def _players(reply: Reply, typed: str) -> list[Player]:
    players = []
    for entry in split_players(typed):
        if isinstance(entry, int):
            players.append(await _mentioned(reply, entry))
        elif not is_blank(entry):
            players.append(Player(None, bare(entry)))
    return players


async def _mentioned(reply: Reply, user_id: int) -> Player:
    if (user := await mentioned_user(reply.interaction, user_id)) is None:
        raise Refused(Why.PAD_ROLE)
    if user.get("bot"):
        raise Refused(Why.PAD_BOT, name=user["username"])
    name = user.get("nick") or user.get("global_name") or user["username"]
    return Player(user_id, bare(name, user["username"]), username=user["username"])
