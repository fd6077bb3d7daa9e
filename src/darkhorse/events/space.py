"""Bracket space: every legal bracket, each with an energy."""

import inspect
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from darkhorse.core.arrays import Floats, logistic
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, blame, listing
from darkhorse.core.files import PathLike
from darkhorse.core.ratings import Ratings
from darkhorse.core.work import Progress, seeded, silent
from darkhorse.events.assemble import even_event
from darkhorse.events.event import Event
from darkhorse.events.load import Source, base_inputs, load
from darkhorse.forecast.boltzmann import Boltzmann, possible
from darkhorse.forecast.metropolis import Chain, WholeEnergy
from darkhorse.forecast.sample import Bracket, Sample, check_steps, cool, sample
from darkhorse.formats.knockout import knockout
from darkhorse.formats.tournament import Tournament
from darkhorse.games.matrix import MatrixGames
from darkhorse.games.model import pairings
from darkhorse.games.rated import RatedGames

if TYPE_CHECKING:
    from darkhorse.picks.answer import Picks

ENERGIES = "ratio", "difference", "seed", "chance", "coin"
MAX_TEAMS = 512
MAX_ENERGY = 1e100


@dataclass(frozen=True, eq=False)
class BracketSpace:
    """A bracket's weight is `exp(-energy / temperature)`."""

    event: Event
    energy: Floats | WholeEnergy
    """`[winner, loser]`, unless it is a function of the whole bracket."""

    def __repr__(self) -> str:
        return f"BracketSpace(2^{np.sum(self.event.tournament.winners < 0)} brackets)"

    def sample(
        self,
        temperature: float,
        steps: int = 1_000_000,
        *,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Sample:
        """Run a Metropolis chain."""
        _check(temperature)
        exact = None if callable(self.energy) else self.exact(temperature)
        return sample(self._chain(seed), temperature, steps, exact, progress)

    def exact(self, temperature: float) -> Boltzmann:
        _check(temperature)
        return Boltzmann.of(self.event.tournament, self._by_game("An exact answer"), temperature)

    def random(self, temperature: float, *, seed: int = 0) -> Bracket:
        """One bracket, as likely as its weight."""
        chain = self._chain(seed)
        if callable(self.energy):
            _check(temperature)
            cool(chain, 10 * temperature, temperature, 300 * len(chain.tournament.slots), silent)
            return Bracket.of(chain, chain.winners(chain.state), "A random bracket")
        return Bracket.of(
            chain, self.exact(temperature).draw(1, seeded(seed))[0], "A random bracket"
        )

    def anneal(
        self,
        temperature: float,
        steps: int = 1_000_000,
        *,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Bracket:
        """The lowest energy seen while cooling to a thousandth of the temperature."""
        _check(temperature)
        check_steps(steps)
        chain = self._chain(seed)
        cool(chain, temperature, temperature / 1000, steps, progress)
        return Bracket.of(
            chain, chain.winners(chain.lowest), "The lowest energy found by annealing"
        )

    def by_region(
        self,
        temperature: float,
        steps: int = 1_000_000,
        *,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Bracket:
        """Keep each region's lowest-energy sample, then sample the games among their winners."""
        draw, energies = self.event.tournament, self._by_game("Sampling by region")
        winners = draw.winners.copy()
        for region in {}.fromkeys(draw.regions):
            part, teams, games = draw.region(region)
            if (part.winners < 0).any():
                space = BracketSpace(replace(self.event, format=part), energies[teams, teams])
                found = space.sample(temperature, steps, seed=seed, progress=progress)
                winners[games] = found.lowest_energy.winners + teams.start
        if (winners < 0).any():
            rest = replace(self, event=replace(self.event, format=replace(draw, winners=winners)))
            winners = rest.sample(temperature, steps, seed=seed).lowest_energy.winners
        return Bracket.of(self._chain(seed), winners, "Region by region")

    def pick(self, temperature: float, pool_size: int | None = None, **options: Any) -> "Picks":
        """`Event.pick`, with tournaments drawn from the Boltzmann distribution."""
        return replace(self.event, joint=self.exact(temperature).weights).pick(pool_size, **options)

    def _by_game(self, what: str) -> Floats:
        if callable(self.energy):
            raise DarkhorseError(f"{what} needs an energy that is a function of winner and loser.")
        return self.energy

    def _chain(self, seed: int) -> Chain:
        if (self.event.tournament.winners >= 0).all():
            raise DarkhorseError("Every game has been played, so there is nothing to sample.")
        return Chain(self.event.tournament, self.energy, seeded(seed))


def bracket_space(
    event: Source = None,
    energy: str | Callable[..., float] = "ratio",
    *,
    region: str | None = None,
    teams: Sequence[str] = (),
    mix: Mapping[str, float] | None = None,
    seed: int = 0,
    **options: Any,
) -> BracketSpace:
    """All the brackets of an event, of one `region`, or of some `teams` in the order given.

    `energy` is ratio, difference, seed, chance or coin; a function of a winner's and a loser's
    names; or a function of one list of each round's winners. Strengths are the numbers in a
    `ratings` file as they stand, or a `mix` of its columns. The options are those of `load`.
    """
    if isinstance(energy, str) and energy not in ENERGIES:
        raise DarkhorseError(f"Unknown energy '{energy}'. Use {listing(ENERGIES)}.")
    given = {name: value for name, value in options.items() if value is not None}
    sources = given.get("ratings", [])
    sources = [sources] if isinstance(sources, str | os.PathLike | Ratings) else sources
    own_numbers = energy in ("ratio", "difference") and (sources or mix)
    if own_numbers and len(sources) != 1:
        raise DarkhorseError("Strengths come from one file. Give one --ratings, and --mix columns.")
    base = base_inputs(event, given)
    has_chances = base.own or base.matrix or base.games or {"matrix", "games", "unit"} & {*given}
    needs_chances = energy == "chance" or (energy in ("ratio", "difference") and not own_numbers)
    if needs_chances or has_chances:
        opened = load(
            event, **given | ({} if needs_chances or "unit" in given else {"ratings": None})
        )
    else:
        opened = even_event(replace(base, **given))
    opened = _narrowed(opened, region, teams)
    draw = opened.tournament
    if len(draw.teams) > MAX_TEAMS:
        raise DarkhorseError(f"Bracket space is limited to {MAX_TEAMS} teams.")
    if callable(energy) and _takes_one_argument(energy):
        return BracketSpace(opened, lambda winners: _checked(energy, draw.names_by_round(winners)))
    if energy in ("ratio", "difference"):
        strengths = _read(sources[0], mix, draw) if own_numbers else _against_average(opened)
        matrix = _from_strengths(draw, strengths, energy == "ratio")
    else:
        matrix = _other_energies(opened, energy, seed)
    for a, b in np.argwhere(~(abs(matrix) < MAX_ENERGY) & possible(draw))[:1]:
        raise DarkhorseError(
            f"The energy of {draw.teams[a]} over {draw.teams[b]} is {matrix[a, b]}."
        )
    matrix = np.where(possible(draw), matrix, 0.0)
    if not (needs_chances or has_chances):  # rivals need some chances to go by
        opened = replace(opened, model=MatrixGames(draw.teams, logistic(matrix.T - matrix)))
    return BracketSpace(opened, matrix)


def _check(temperature: float) -> None:
    if not 1e-100 <= temperature <= MAX_ENERGY:
        raise DarkhorseError(f"The temperature must be above zero and finite, not {temperature:g}.")


def _narrowed(event: Event, region: str | None, names: Sequence[str]) -> Event:
    draw = event.tournament
    if region is not None and names:
        raise DarkhorseError("Choose a region or a list of teams, not both.")
    if region is not None:
        return replace(event, format=draw.region(region)[0], shares=None)
    if names:
        chosen = [draw.teams.number(name) for name in names]
        rows = [Entrant(draw.teams[team], int(draw.seeds[team]), str(team)) for team in chosen]
        return replace(
            event, format=replace(knockout(rows), regions=("",) * len(rows)), shares=None
        )
    return event


def _takes_one_argument(function: Callable[..., float]) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 1


def _checked(function: Callable[..., float], *arguments: Any) -> float:
    """A student's mistake becomes a message that says which teams set it off."""
    try:
        if math.isfinite(energy := float(function(*arguments))):
            return energy
        fault = f"gave {energy}"
    except Exception as error:
        fault = f"failed ({type(error).__name__}: {error})"
    about = (
        " over ".join(arguments)
        if len(arguments) == 2
        else f"a bracket won by {arguments[0][-1][0]}"
    )
    raise DarkhorseError(f"The energy function {fault} for {about}. It must return a number.")


def _read(source: PathLike | Ratings, mix: Mapping[str, float] | None, draw: Tournament) -> Floats:
    from darkhorse.read.layouts import column_key
    from darkhorse.read.teams import TEAM, read_ratings, read_team_table

    if isinstance(source, Ratings) or not mix:
        ratings = source if isinstance(source, Ratings) else read_ratings(source)
        with blame(source):
            values = ratings.values[ratings.teams.numbers(draw.teams.names, "rating")]
        return (
            values
            if ratings.unit is None
            else logistic((values - ratings.values.mean()) * ratings.log_odds_per_unit)
        )
    table = read_team_table(source)
    teams = table.teams(table.column(*TEAM))
    columns = np.array([table.numbers(table.column(column_key(name))) for name in mix])
    z_scores = (columns.T - columns.mean(axis=1)) / np.maximum(columns.std(axis=1), 1e-300)
    weights = np.array([*mix.values()])
    with blame(source):
        rows = teams.numbers(draw.teams.names, "rating")
    return logistic(z_scores[rows] @ weights / (abs(weights).sum() or 1))


def _against_average(event: Event) -> Floats:
    model, draw = event.model, event.tournament
    if isinstance(model, RatedGames):
        return logistic(model.strengths[model.teams.find(draw.teams)])
    return pairings(model, draw).mean(axis=1)


def _from_strengths(draw: Tournament, strengths: Floats, as_ratio: bool) -> Floats:
    if not as_ratio:
        return strengths - strengths[:, None]
    if weak := [draw.teams[team] for team in np.flatnonzero(strengths <= 0)]:
        raise DarkhorseError(
            f"The ratio energy needs strengths above zero, unlike those of {listing(weak)}. "
            "Use --energy difference."
        )
    return -strengths[:, None] / strengths


def _other_energies(event: Event, energy: str | Callable[..., float], seed: int) -> Floats:
    draw = event.tournament
    if callable(energy):
        matrix = np.zeros(draw.meetings.shape)
        for a, b in np.argwhere(possible(draw)).tolist():
            matrix[a, b] = _checked(energy, draw.teams[a], draw.teams[b])
        return matrix
    if energy == "chance":
        return -np.log(np.maximum(event.pairings, 1e-300))
    if energy == "coin":
        return seeded(seed).spawn(1)[0].random(draw.meetings.shape)
    if not draw.seeds.any():
        raise DarkhorseError("The seed energy needs seeds. Add a seed column.")
    return 1.0 * draw.seeds[:, None] - draw.seeds
