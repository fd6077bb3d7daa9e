"""The command line: a thin shell over the public API."""

import gc
import logging
import os
import signal
import sys
from typing import Any

from cyclopts import App, Parameter

import darkhorse
from darkhorse.cli import analysis, classroom, data, forecasts, pools
from darkhorse.cli.output import Notes, say
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.notes import logger

app = App(
    name="darkhorse",
    help="Forecast tournaments, and pick the entries most likely to win a pool.",
    version=darkhorse.__version__,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
COMMANDS: tuple[Any, ...] = (
    *pools.COMMANDS,
    *forecasts.COMMANDS,
    *analysis.COMMANDS,
    *classroom.COMMANDS,
    *data.COMMANDS,
)
for place, command in enumerate(COMMANDS):
    app.command(command, sort_key=place)


def program() -> None:
    """`main`, as a whole process."""
    # The matrices are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Sweeping them took a fifth of a short command.
    gc.set_threshold(200_000)
    try:
        main()
    finally:
        gc.freeze()


def main(arguments: list[str] | None = None) -> None:
    logger.handlers = [Notes()]
    logger.setLevel(logging.INFO)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments)
        sys.stdout.flush()
    except DarkhorseError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        say("Stopped.")
        sys.exit(128 + signal.SIGINT)
    except (OSError, MemoryError) as error:
        if not isinstance(error, BrokenPipeError):
            say(f"Error: {error or 'out of memory'}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nothing more to flush
        sys.exit(1)
