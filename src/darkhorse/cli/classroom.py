"""Commands for teachers and students."""

import runpy
from collections.abc import Callable
from typing import Any, Literal

import darkhorse as dh
from darkhorse.cli.options import ChartFile, EventName, EventOptions, Json, Seed, by_name
from darkhorse.cli.output import answer, progress_bar
from darkhorse.core.errors import DarkhorseError


def sample(
    event: EventName = None,
    /,
    *,
    energy: Literal["ratio", "difference", "seed", "chance", "coin"] = "ratio",
    temperature: float = 1.0,
    steps: int = 1_000_000,
    strategy: Literal["chain", "random", "regions", "anneal"] = "chain",
    region: str | None = None,
    team: list[str] | None = None,
    mix: list[str] | None = None,
    run_python: str | None = None,
    pool_size: int | None = None,
    chart: ChartFile = None,
    seed: Seed = 0,
    json: Json = False,
    inputs: EventOptions | None = None,
) -> None:
    """Explore bracket space with a Metropolis chain.

    Args:
        energy: The energy of one game.
        temperature: A bracket's weight is exp(-energy / temperature).
        steps: How many moves to try.
        strategy: A chain, one random bracket, region by region, or simulated annealing.
        region: Sample only this region.
        team: Sample a bracket of these teams, in this order. Repeat it.
        mix: COLUMN=WEIGHT, to make strengths from several columns of --ratings. Repeat it.
        run_python: Run this Python file, which you must trust, and use its function energy.
        pool_size: Pick for a pool of this size, with this distribution as the truth.
    """
    if chart and (strategy != "chain" or pool_size):
        raise DarkhorseError("Only a chain has a chart. Leave out --strategy and --pool-size.")
    space = dh.bracket_space(
        event,
        _function_in(run_python) if run_python else energy,
        region=region,
        teams=team or (),
        mix=by_name(mix or [], "--mix"),
        seed=seed,
        **(inputs or EventOptions()).keywords(),
    )
    found: Any
    with progress_bar() as progress:
        if pool_size is not None:
            found = space.pick(temperature, pool_size, seed=seed, progress=progress)
        elif strategy == "random":
            found = space.random(temperature, seed=seed)
        else:
            walk = {"chain": space.sample, "regions": space.by_region, "anneal": space.anneal}
            found = walk[strategy](temperature, steps, seed=seed, progress=progress)
    answer(found, json)
    if chart:
        dh.chart(found, space=space).save(chart)


def _function_in(path: str) -> Callable[..., float]:
    try:
        function = runpy.run_path(path).get("energy")
    except Exception as error:
        raise DarkhorseError(f"{path} failed to run ({type(error).__name__}: {error}).") from None
    if not callable(function):
        raise DarkhorseError(f"{path} has no function energy. Add: def energy(winner, loser).")
    return function


COMMANDS = (sample,)
