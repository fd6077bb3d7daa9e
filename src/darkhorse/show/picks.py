"""The answer of `pick`."""

from collections.abc import Iterator

from rich.console import RenderableType

from darkhorse.picks.answer import Entry, Picks
from darkhorse.show.bracket import BracketDrawing
from darkhorse.show.text import chance, line, percent, table, with_error

GOALS = {
    "prize": "The bracket with the best expected prize",
    "points": "The bracket with the most expected points",
    "likeliest": "The likeliest bracket",
    "favourites": "The all-favourites bracket",
}
BENCHMARKS = {"points": "Most points", "likeliest": "Likeliest", "favourites": "All favourites"}


def render(picks: Picks) -> Iterator[RenderableType]:
    pool, bracket, best = picks.pool, picks.sheet.bracket, picks.entries[0]
    split = len(pool.payout) > 1
    prizes = f"{len(pool.payout)} prizes" if split else "winner takes all"
    yield line(f"{GOALS[picks.goal]}, in a pool of {pool.size:,}", "bold")
    yield line(f"Scoring {pool.scoring.describe(bracket.round_count)}; {prizes}.")
    yield BracketDrawing(bracket, best.picks)

    yield line(f"\nChampion: {best.champion}", "bold green")
    if picks.tie_break is not None:
        yield line(f"Tie-break: {picks.tie_break} points in the final.")
    edge = f"{picks.prize.value / picks.fair_share:.1f} times a fair share"
    edge += f" of {chance(picks.fair_share)}"
    if split:
        yield line(f"Expected prize: {with_error(picks.prize)} of the pot, {edge}.", "bold")
        yield line(f"Chance to win: {with_error(picks.win_chance)}.")
    else:
        yield line(f"Chance to win: {with_error(picks.win_chance)}, {edge}.", "bold")

    def row(label: str, entry: Entry) -> list[object]:
        prize = with_error(entry.prize) if split else None
        return [
            label,
            entry.champion,
            with_error(entry.win_chance),
            prize,
            f"{entry.expected_points:.1f}",
        ]

    yield ""
    yield table(
        ["Bracket", "Champion", "Wins the pool", "Share of the pot", "Expected points"],
        [
            row("This one", best),
            *(row("Alternative", entry) for entry in picks.alternatives),
            *(
                row(BENCHMARKS[goal], e)
                for goal, e in picks.benchmarks.items()
                if goal != picks.goal
            ),
        ],
    )
    yield line("\nThe picks that matter", "bold")
    for pick in picks.key_picks:
        where = bracket.round_name(bracket.stage_of(pick.round))
        figures = f"wins {percent(pick.chance)}, picked by {percent(pick.share)}"
        yield line(f"  {pick.team} in {where}: {figures}")
    if picks.overrides:
        yield line("\nWhat your overrides cost", "bold")
    for item in picks.overrides:
        clear = item.cost.value > 2 * item.cost.error
        cost = f"{with_error(item.cost)} of the pot" if clear else "nothing measurable"
        yield line(f"  {item.override}: {cost}")
    yield line("\n± is one standard error, on outcomes that the search never saw.", "dim")
