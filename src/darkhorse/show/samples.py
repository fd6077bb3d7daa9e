"""Samples of bracket space in the terminal."""

from collections.abc import Iterator

import numpy as np
from rich.console import RenderableType

from darkhorse.forecast.sample import Bracket, Sample
from darkhorse.show.bracket import BracketDrawing
from darkhorse.show.text import chance, line, percent, table

FEW_SAMPLES = 500


def bracket(found: Bracket) -> Iterator[RenderableType]:
    yield line(f"{found.title}: energy {found.energy:.6g}", "bold")
    yield BracketDrawing(found.tournament, found.winners)


def sample(found: Sample) -> Iterator[RenderableType]:
    draw, exact, lowest, common = (
        found.chain.tournament,
        found.exact,
        found.lowest_energy,
        found.most_common,
    )
    yield from bracket(lowest)
    kept = f"{found.most_common_count:,} of {len(found.states):,} states"
    if found.most_common_is_noise:
        yield line(f"\nThe most common bracket ({kept}, energy {common.energy:.6g}) is only noise.")
    elif (common.winners == lowest.winners).all():
        yield line(f"\nIt is also the most common bracket: {kept}.")
    else:
        yield line(f"\nAnother of the same energy was the most common: {kept}.")

    chances, errors = found.chances
    stages = range(draw.has_play_ins, draw.stage_count)
    title = exact.chances[-1] if exact else None
    yield ""
    yield table(
        ["Team", *(draw.milestones[stage] for stage in stages), "Exact title"],
        (
            [
                draw.teams[team],
                *map(percent, chances[stages, team].clip(1e-9, 1 - 1e-9)),
                None if title is None else percent(title[team]),
            ]
            for team in np.lexsort(-chances)
        ),
    )
    yield line(f"Standard errors are up to {chance(max(errors.max(), 1e-9))}.", "dim")
    size = f"{found.effective_size:,.0f} independent brackets"
    yield line(f"\n{found.steps:,} steps at temperature {found.temperature:g}, worth about {size}.")
    if found.effective_size < FEW_SAMPLES:
        yield line("That is too few to trust the errors. Take more steps, or warm it.", "yellow")
    yield line(f"Moves accepted: {percent(found.acceptance) if found.acceptance else 'none'}")
    mean = f"Mean energy: {found.mean_energy.value:.6g} ± {found.mean_energy.error:.2g}"
    yield line(mean + (f", and exactly {exact.mean_energy:.6g}" if exact else ""))
    if exact:
        ground = found.bracket(exact.ground_state)
        odds = chance(max(exact.chance(ground.winners), 1e-300))
        yield line(f"Log of the partition function: {exact.log_partition:.6g}")
        yield line(
            f"The ground state, won by {ground.rounds[-1][0]}, has energy {ground.energy:.6g}."
        )
        yield line(f"It is the likeliest bracket, with a chance of {odds}.")
