"""Things that a user should know but that stop nothing. The command line prints them."""

import logging

logger = logging.getLogger("darkhorse")


def note(message: str) -> None:
    logger.warning(message)
