"""The simulation's players with real dice."""

from contextlib import suppress

import msgspec
from simcord.backend.errors import BackendError

from farkle_bot.model import pad as sheets
from farkle_bot.model.recap import recap_of
from farkle_bot.store import pads
from tests.harness.history import changed
from tests.harness.messages import buttons

WANTED = {"pad finished", "pad undone", "pad moved"}
_PRESSES = {"1": 8, "5": 2, "4": 1, "Roll on": 2, "Bank": 6, "Farkle": 2, "Undo": 1, "Type total": 4, "Move down": 1}


class Scorers:
    """Some of a crowd keep a score pad, in their server or outside it, and the rest of the crowd tries its buttons."""

    def __init__(self, crowd, rng):
        self.crowd, self.server, self.rng = crowd, crowd.server, rng
        self.channel, self.form = crowd.elsewhere, None

    async def acts(self):
        crowd, rng = self.crowd, self.rng
        pad, message = self.newest()
        if not pad:
            self.channel = rng.choice(crowd.channels[1:])
            owner, friend = rng.sample(crowd.people, 2)
            return [
                await crowd.slash(owner, self.channel, "scorepad", players=f"Gran, {friend.mention}", target="1000")
            ]
        keepers = [each for each in crowd.people if each.id in (pad.owner.user_id, pad.players[1].user_id)]
        made = [await self.type_a_total()]
        for _ in range(rng.choice([1, 1, 2])):
            user = rng.choice(keepers if rng.random() < 0.9 else crowd.people)
            [label] = rng.choices(list(_PRESSES), _PRESSES.values())
            if crowd.wants("pad moved") and rng.random() < 0.1:
                label = "Move down"
            made.append(click := await crowd.press(user, message, label, "Play again"))
            if click and label == "Type total":
                self.form = user, click
        return made

    async def type_a_total(self):
        (user, click), self.form = self.form or (None, None), None
        if user in self.crowd.people and click.modal:
            with suppress(BackendError):
                total = self.rng.choice(["0", "125", "500", "1,050"])
                return await self.server.hold(user.submit_modal(click, {"total": total}))
        return None

    def newest(self):
        """The channel's newest pad and its message, unless it has been erased."""
        for key, stored in reversed(self.server.env.backend.messages.get(self.channel.id, {}).items()):
            if b'"fk:pad-undo:' in msgspec.json.encode(stored.components):
                message = self.server.message(key, self.channel)
                pad_id = int(buttons(message)[-1]["custom_id"].split(":")[2])
                if self.server.query("SELECT 1 FROM pads WHERE id = ?", pad_id):
                    return self.server.query(pads.load, pad_id), message
                break
        return None, None


def check_pads(server, seen, checked):
    """Each pad is what its moves lead to."""
    for pad_id in changed(checked, server.query("SELECT id, sheet FROM pads")):
        sheet = server.query(pads.load, pad_id).sheet
        changes = list(sheets.replay(sheet))
        assert sheet.game == (changes[-1].after if changes else sheets.blank_sheet(sheet.game.rules, 2).game)
        assert not sheet.game.over or sheet.recap == recap_of(changes)
        assert sheet.position >= len(sheet.moves)
        seen["pad finished"] += sheet.game.over
        seen["pad undone"] += not sheet.game.over and sheet.position > len(sheet.moves)
        seen["pad moved"] += bool(sheet.moved_from)
