"""Measures the demo over a long sitting: `python -m tests.demo.evening CLICKS`.

Plays practice games in Chromium, with a review, a profile, the rules and the leaderboard after each. A click is
timed inside the page, until the page shows its result and takes the next.
"""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from farkle_bot.play import timing
from tests.demo.browser import Tab, chromium, demo_process

_STRETCHES = 5
_TIMED_CLICK = """async button => {
    const start = performance.now();
    button.click();
    do await new Promise(done => setTimeout(done, 5)); while (!window.simcordPreview.ready);
    return performance.now() - start;
}"""


async def play(tab):
    """Gives the milliseconds of each click."""
    await tab.press("Remove computer")
    await tab.press("Start")
    preselected = False
    while True:
        label = await tab.next_press()
        if label == "Rematch":
            for command in ("review", "stats", "rules", "leaderboard"):
                await tab.slash(command)
        elif label == "Bank" and preselected:
            await asyncio.sleep(timing.UNSEEN)
        await tab.settled()
        yield await tab.button(label).evaluate(_TIMED_CLICK)
        preselected = label == "Roll"


def usage(pid):
    """A Linux process's processor seconds so far, and its megabytes of memory."""
    seconds, kilobytes = map(int, subprocess.check_output(["ps", "-o", "cputimes=,rss=", "-p", str(pid)]).split())
    return seconds, kilobytes // 1024


async def measure(home, clicks):
    async with demo_process(home) as (process, url), chromium() as browser:
        timings, start = play(await Tab.open(browser, url)), time.monotonic()
        print("clicks  minutes  median ms  95% ms  processor ms a click  memory MB")
        for stretch in range(1, _STRETCHES + 1):
            spent, _ = usage(process.pid)
            times = [await anext(timings) for _ in range(clicks // _STRETCHES)]
            cuts, minutes = statistics.quantiles(times, n=20), (time.monotonic() - start) / 60
            seconds, megabytes = usage(process.pid)
            waits = f"{stretch * len(times):6}{minutes:9.1f}{cuts[9]:11.0f}{cuts[18]:8.0f}"
            print(f"{waits}{(seconds - spent) * 1000 / len(times):22.0f}{megabytes:11}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), int(sys.argv[1])))
