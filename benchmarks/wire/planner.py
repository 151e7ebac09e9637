"""An admin for the soak, who adds and cancels a game night in the settings."""

from benchmarks.wire.interactions import Answer
from benchmarks.wire.party import Board, Party
from benchmarks.wire.payloads import walk
from benchmarks.wire.standin import StandIn


class Planners(Party):
    """Two people who play. Before each game their admin goes through Game nights, in another channel."""

    def __init__(self, discord: StandIn, guild: str) -> None:
        super().__init__(discord, guild, 2, target="1000")
        self._nights_channel = discord.gateway.add_channel(guild)

    async def step(self, board: Board | None = None) -> Answer | None:
        if not (board := board or self.look()).is_open:
            await self._plan()
        return await super().step(board)

    async def _plan(self) -> None:
        interactions = self._discord.interactions
        panel_id = (await interactions.slash(interactions.admin, self._nights_channel, "settings")).message_id
        for part_of_id in (":nights", ":night-cancel:", ":night-add:", ":time_zone", ":night-save:"):
            panel = self._discord.messages.find(panel_id) or {}
            for control in walk(panel):
                if part_of_id in control.get("custom_id", "") and not control.get("disabled"):
                    values = [option["value"] for option in control.get("options", ()) if "London" in option["value"]]
                    await interactions.click(interactions.admin, panel, control, values)
                    break
