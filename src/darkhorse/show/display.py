"""Print any answer, in a terminal or a notebook."""

import pkgutil
from typing import Any

from rich.console import Console, Group

from darkhorse.core.errors import DarkhorseError

# By name, so that showing one answer does not import the engines of all the others.
RENDERERS = {
    "Picks": "picks:bracket_picks",
    "FantasyPicks": "picks:fantasy_picks",
    "Standings": "standings:standings",
    "TwoCoinFit": "tables:two_coin_fit",
    "Sample": "samples:sample",
    "Bracket": "samples:bracket",
    "TreeStudy": "trees:study",
    "Reading": "tables:reading",
    "Forecast": "tables:forecast",
    "Match": "tables:match",
    "RatingTable": "tables:ratings",
    "Composite": "tables:composite",
    "Backtest": "tables:backtest",
}


def display(answer: object, **options: Any) -> None:
    """Print an answer as the command line does."""
    if (renderer := RENDERERS.get(type(answer).__name__)) is None:
        raise DarkhorseError(f"A {type(answer).__name__} is not an answer that darkhorse displays.")
    render = pkgutil.resolve_name(f"darkhorse.show.{renderer}")
    Console(highlight=False).print(Group(*render(answer, **options)))
