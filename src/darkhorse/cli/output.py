"""Answers go to standard output; notes and progress go to standard error."""

import json
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import darkhorse as dh
from darkhorse.core.notes import note

if TYPE_CHECKING:
    from darkhorse.core.work import Progress
    from darkhorse.events.event import Event
    from darkhorse.events.fantasy import Fantasy

ROWS_IN_A_REPORT = 1000
PATIENCE_SECONDS = 0.4
LOG_EVERY_SECONDS = 5.0


class Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def say(message: str) -> None:
    from darkhorse.core.teams import printable

    with suppress(OSError):
        print(printable(message), file=sys.stderr)


def answer(
    result: Any, as_json: bool, html: str | None = None, *about: "Event | Fantasy", **options: Any
) -> None:
    if as_json:
        document = result if isinstance(result, dict) else result.to_dict()
        print(json.dumps(document, allow_nan=False), flush=True)
    else:
        dh.display(result, **options)
    if html:
        title = " and ".join(event.name for event in about)
        whole = options | {"top": max(options["top"], ROWS_IN_A_REPORT)} if options else {}
        dh.report(result, html, title=title, notes=[e.credit for e in about], **whole)


def introduce(event: "Event | Fantasy") -> None:
    note(event.credit)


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
            say(f"{doing}: {min(done, 1):.0%}")
            said += waited

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
