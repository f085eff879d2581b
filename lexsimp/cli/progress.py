"""Progress with the time left: a bar in a terminal, and a line now and then in a log."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from lexsimp.cli.streams import say

_LOG_EVERY = 30  # seconds


class Meter:
    def __init__(self, label: str, total: float) -> None:
        console = Console(stderr=True)
        self._bar = Progress(
            *(TextColumn(label), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()),
            TextColumn("left"),
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
            speed_estimate_period=600,
            disable=not console.is_interactive,
        )
        self._task = self._bar.add_task(label, total=total)
        self._label, self._logged = label, time.monotonic()

    def __enter__(self) -> "Meter":
        self._bar.start()
        return self

    def __exit__(self, *_error: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def advance(self, amount: float) -> None:
        self._bar.advance(self._task, amount)
        task = self._bar.tasks[0]
        if (
            self._bar.disable
            and task.time_remaining
            and time.monotonic() > self._logged + _LOG_EVERY
        ):
            self._logged = time.monotonic()
            minutes = math.ceil(task.time_remaining / 60)
            say(f"{self._label} {task.percentage:.0f}%, about {minutes} min left")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the bar off the screen while something else is written there."""
        self.__exit__()
        yield
        self.__enter__()
