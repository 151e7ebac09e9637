"""Progress bars for the commands that take a while. They go to standard error, and only to a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from farkle_bot.engine.rules import Rules

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Show a bar, and yield the function that moves it from 0 to 1."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1)
        yield lambda done: bar.update(task, completed=done)


def solve_with_bar(rules: Rules) -> "Solution":
    from farkle_bot.ai.solver import solve

    with progress_bar("Solving") as show:
        return solve(rules, show)
