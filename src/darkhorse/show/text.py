"""Numbers and tables as people read them. Users' text is never taken for markup."""

import math
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from darkhorse.core.estimate import Estimate
from darkhorse.core.teams import printable


def percent(chance: float) -> str:
    """Only the impossible is a dash, and only the certain is 100%."""
    if chance <= 0 or chance >= 1 - 1e-15:
        return "–" if chance <= 0 else "100%"
    if chance < 0.001 or chance > 0.999:
        return "<0.1%" if chance < 0.001 else ">99.9%"
    return f"{chance:.1%}" if chance < 0.0995 or chance > 0.99 else f"{chance:.0%}"


def chance(value: float) -> str:
    """Like `percent`, but a long shot keeps its size."""
    if 0 < value < 0.001:
        return f"1 in {float(f'{1 / value:.3g}'):,.0f}" if value > 1e-15 else "<1 in 10^15"
    return (
        f"{value:.2%}"
        if 0 < value < 0.01
        else f"{value:.1%}"
        if 0 < value < 0.999
        else percent(value)
    )


def with_error(estimate: Estimate) -> str:
    """As many decimals as the error can bear."""
    value, error = estimate.value, estimate.error
    if value == 0 == error:
        return "too rare to measure"
    if 0 < value < 0.001:
        return f"{chance(value)} ± {max(error / value, 0.01):.0%}"
    decimals = min(max(-math.floor(math.log10(100 * error)), 1), 4) if error > 1e-9 else 1
    return f"{value:.{decimals}%} ± {error:.{decimals}%}"


def line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> Table:
    """The first `left` columns are text. A column that is empty throughout is left out."""
    cells = [["" if cell is None else cell for cell in row] for row in rows]
    shown = [place for place in range(len(headings)) if any(row[place] != "" for row in cells)]
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place in shown:
        is_text = place < left or headings[place] in (
            "Team",
            "Region",
            "Conference",
            "Champion",
            "Why",
        )
        is_text &= headings[place] not in ("Seed", "Rank")
        grid.add_column(
            line(headings[place]), justify="left" if is_text else "right", overflow="fold"
        )
    for row in cells:
        grid.add_row(*(c if isinstance(c := row[p], Text) else line(str(c)) for p in shown))
    return grid
