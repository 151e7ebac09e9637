"""Measures the demo over a long sitting: `python -m tests.demo.evening CLICKS`.

Plays practice games by the requests that the page makes, with a review, a profile, the rules and the leaderboard
after each. A click costs its request, the page's reading of the new state, and the redraw that follows.
"""

import asyncio
import resource
import secrets
import statistics
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from farkle_bot.demo.server import running
from farkle_bot.model import timing
from tests.harness.payloads import walk

_STRETCHES = 5


def next_press(state):
    """A cautious player's next button on the newest board."""
    for message_id in reversed(state["timeline"]):
        enabled = [part for part in walk(state["messages"][message_id]) if not part.get("disabled")]
        for wanted in ("Rematch", "Bank", "Roll"):
            for part in enabled:
                if (part.get("label") or "").startswith(wanted):
                    return message_id, part
    raise AssertionError("there is nothing to press")


async def play(demo, http):
    """Gives the processor milliseconds of each click."""

    async def ask(method, path, body=None):
        async with http.request(method, path, json=body) as response:
            return await response.json()

    player = demo.players[0]
    await player.slash(demo.channel, "farkle start", computers=0)
    state = await ask("POST", "/api/pages", {})
    http.headers["X-Simcord-Context"] = state["context"]["id"]
    for sequence in count(1):
        message_id, button = next_press(state)
        if button["label"] == "Rematch":
            for command in ("review", "stats", "rules", "leaderboard"):
                assert (await player.slash(demo.channel, f"farkle {command}")).acknowledged, command
        click = {"kind": "click", "target_id": message_id, "control_key": button["control_key"]}
        click |= {"protocol_version": 3, "sequence": sequence, "request_id": secrets.token_hex()}
        click |= {"generation": state["context"]["generation"], "bot_generation": state["botGeneration"]}
        start = time.thread_time()
        receipt = await ask("POST", "/api/action", click)
        assert receipt["acknowledgement"] == "acknowledged", receipt
        state = await ask("GET", "/api/state")
        await demo.redraw()
        yield (time.thread_time() - start) * 1000


async def measure(database, clicks):
    timing.UNSEEN = 0
    async with running(database) as demo:
        address, capability = demo.preview.url.split("#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": capability}) as http:
            timings = play(demo, http)
            print("clicks  median ms  95% ms  peak MB")
            for stretch in range(1, _STRETCHES + 1):
                times = [await anext(timings) for _ in range(clicks // _STRETCHES)]
                cuts, peak = statistics.quantiles(times, n=20), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
                print(f"{stretch * len(times):6}{cuts[9]:11.0f}{cuts[18]:8.0f}{peak // 1024:9}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch, "demo.db"), int(sys.argv[1])))
