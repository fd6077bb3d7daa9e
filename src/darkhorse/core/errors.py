"""The one error that users see."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class DarkhorseError(ValueError):
    """Input that darkhorse cannot use. The message names the cause and the mend."""


@contextmanager
def blame(source: object) -> Iterator[None]:
    """Put the name of a file in front of any error raised inside."""
    try:
        yield
    except DarkhorseError as error:
        raise DarkhorseError(f"{source}: {error}") from None


def listing(items: Sequence[str], most: int = 8, separator: str = ", ") -> str:
    """Join items for a message, counting those that do not fit."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return separator.join(items[:most]) + rest
