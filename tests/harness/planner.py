"""An admin in the simulation, who adds and cancels game nights in the settings, and often presses twice."""

from itertools import combinations

from farkle_bot.model.nights import MOST_NIGHTS
from farkle_bot.model.tournament import Format
from farkle_bot.store import nights, servers
from tests.harness.messages import buttons, components, text

PICKS = {
    "night-day": [str(day) for day in range(8)],
    "night-hour": ["20", "21"],
    "night-kind": list(Format),
    "settings-pick": ["Europe/London"],  # Its winter days are UTC's, by which the simulation jumps to midnight.
}


class Planner:
    """Their nights are in a channel of their own. They leave a change to the rules unsaved all along."""

    def __init__(self, crowd, rng):
        self.server, self.crowd, self.rng = crowd.server, crowd, rng
        self.channel = crowd.guild.create_text_channel("evenings")
        self.opening = None

    async def acts(self):
        panel = self.opening and self.opening.acknowledged and self.opening.response
        if not panel or self.rng.random() < 0.02:
            self.opening = await self.crowd.slash(self.crowd.mod, self.channel, "settings")
            return [self.opening]
        self.crowd.seen["night added"] += "**Added**" in text(panel)
        is_eager = self.crowd.wants("night added")
        if self.rng.random() < (0.1 if is_eager else 0.5):
            return []
        menus = [part for part in components(panel) if part["type"] == 3]
        if "A new game night" in text(panel) and self.rng.random() < (0.4 if is_eager else 0.6):
            menu = self.rng.choice(menus)
            picked = self.rng.choice(PICKS[menu["custom_id"].split(":")[1]])
            if any(each.get("default") and each["value"] == picked for each in menu["options"]):
                return []  # Discord sends nothing for the option that a menu shows.
            return [await self.server.hold(self.crowd.mod.select(panel, [picked], custom_id=menu["custom_id"]))]
        presses = [await self.crowd.press(self.crowd.mod, panel, *self.labels(panel)) for _ in range(2)]
        return [each for each in presses[: self.rng.randint(1, 2)] if each]

    def labels(self, panel):
        shown = {part["label"] for part in buttons(panel)}
        if "Game nights" in shown:
            return (
                ["Game nights"]
                if "Unsaved" in text(panel)
                else ["Allow piggyback" if "More rules" in shown else "Rules"]
            )
        is_crowded = len(self.nights()) > 2
        return ["Cancel", "Undo"] if is_crowded else ["Add", ":30"]

    def nights(self):
        return self.server.query(nights.in_server, self.crowd.guild.id)

    def check(self):
        every, settings = self.nights(), self.server.query(servers.load, self.crowd.guild.id)
        assert len(every) <= MOST_NIGHTS
        assert not any(one.clashes_with(other) for one, other in combinations(every, 2))
        assert settings.has_time_zone or all(night.channel_id != self.channel.id for night in every)
        assert not settings.rules.piggyback, "an unsaved change was saved"
