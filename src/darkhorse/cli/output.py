"""Answers go to standard output; notes and progress go to standard error."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import darkhorse as dh
from darkhorse.core.notes import note

if TYPE_CHECKING:
    from darkhorse.core.work import Progress
    from darkhorse.events.event import Event

PATIENCE_SECONDS = 0.4
LOG_EVERY_SECONDS = 5.0


def answer(result: Any, as_json: bool, **options: Any) -> None:
    if as_json:
        print(json.dumps(result if isinstance(result, dict) else result.to_dict(), allow_nan=False))
    else:
        dh.display(result, **options)


def introduce(event: "Event") -> None:
    note(f"{event.name}, with chances from {'; '.join(event.sources)}.")


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar on a terminal once the work has proved slow; elsewhere, a line now and then."""
    from rich.console import Console
    from rich.progress import Progress as Bar

    console, said = Console(stderr=True), time.monotonic()
    bar = Bar(console=console, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=1)

    def report(doing: str, done: float) -> None:
        nonlocal said
        waited = time.monotonic() - said
        if console.is_terminal and waited > PATIENCE_SECONDS:
            bar.update(task, description=doing, completed=done)
            bar.start()
        elif waited > LOG_EVERY_SECONDS:
            note(f"{doing}: {min(done, 1):.0%}")
            said += waited

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
