"""Real entries, checked one by one."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from darkhorse.contests.sheet import Sheet
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.entry_sheet import EntrySheet
from darkhorse.core.errors import DarkhorseError, Doubt, listing
from darkhorse.core.notes import note
from darkhorse.core.teams import name_key


@dataclass(frozen=True)
class EntryFault:
    entry: str
    row: int
    fault: str


@dataclass(frozen=True, eq=False)
class Entries:
    """The legal ones, and what is wrong with the others."""

    names: list[str]
    picks: Ints
    """`[entry, game]` lines."""
    guesses: Floats | None
    faults: list[EntryFault]
    doubts: list[Doubt]
    """The names that are not in the bracket."""

    @classmethod
    def of(cls, typed: EntrySheet, sheet: Sheet) -> Self:
        """Within a round the picks may come in any order, since each names its own game."""
        bracket = sheet.bracket
        skipped = len(bracket.slots) - typed.cells.shape[1]
        if skipped not in (0, sheet.first_scored):
            raise DarkhorseError(
                f"{typed.source}: an entry has {typed.cells.shape[1]} picks, and this pool has "
                f"{len(bracket.slots) - sheet.first_scored} games. Check the columns, and the "
                "options --play-in-points and --from-round."
            )
        game_names = sheet.game_names
        found = [_line(sheet, spelling) for spelling in typed.spellings]
        lines = np.array([line for line, _ in found], np.int16)[typed.cells]
        faults = dict.fromkeys(np.flatnonzero(typed.overfull).tolist(), "it has too many cells")
        for entry in np.flatnonzero((lines < 0).any(axis=1)).tolist():
            column = int(np.argmax(lines[entry] < 0))
            problem = found[typed.cells[entry, column]][1]
            faults.setdefault(entry, f"{game_names[skipped + column]}: {problem}")
        picks = np.full((len(lines), len(bracket.slots) + 1), -1, np.int16)
        picks[:, :skipped] = bracket.winners[:skipped]
        games = bracket.paths[bracket.stages[skipped:], np.maximum(lines, 0)]
        np.put_along_axis(picks, games, lines, axis=1)
        picks = picks[:, :-1]
        teams = np.arange(len(bracket.teams), dtype=np.int16)
        standing = np.hstack([np.broadcast_to(teams, (len(picks), len(teams))), picks])
        illegal = (picks != standing[:, bracket.slots[:, 0]]) & (
            picks != standing[:, bracket.slots[:, 1]]
        )
        for entry in np.flatnonzero((illegal | (picks < 0)).any(axis=1)).tolist():
            game = int(np.argmax(illegal[entry] | (picks[entry] < 0)))
            faults.setdefault(entry, _illegal(sheet, game, standing[entry]))
        for entry in np.flatnonzero(
            np.less(0 if typed.guesses is None else typed.guesses, 0)
        ).tolist():
            faults.setdefault(entry, "its guess at the final's total is not a number")
        named = [EntryFault(typed.names[at], typed.rows[at], faults[at]) for at in sorted(faults)]
        shown = listing([f"\n  row {f.row}, {f.entry}: {f.fault}" for f in named], 20, "")
        unknown = [name for name, (line, _) in zip(typed.spellings, found, strict=True) if line < 0]
        doubts = sheet.tournament.teams.doubts([*filter(None, unknown)]) if any(unknown) else []
        legal = np.setdiff1d(np.arange(len(picks)), [*faults])
        if not len(legal):
            raise DarkhorseError(f"{typed.source}: no entry is a legal bracket.{shown}", doubts)
        if named:
            note(f"{typed.source}: left out, as they are not legal brackets:{shown}")
        guesses = None if typed.guesses is None else typed.guesses[legal]
        return cls([typed.names[entry] for entry in legal], picks[legal], guesses, named, doubts)

    def number(self, name: str) -> int:
        found = [at for at, own in enumerate(self.names) if name_key(own) == name_key(name)]
        if len(found) != 1:
            how_many = "Several entries are" if found else "No legal entry is"
            raise DarkhorseError(f"{how_many} called '{name}'. There are {listing(self.names)}.")
        return found[0]


def _line(sheet: Sheet, spelling: str) -> tuple[int, str]:
    if not spelling:
        return -1, "no pick, so the bracket is unfinished"
    try:
        return sheet.line_of(spelling), ""
    except DarkhorseError as error:
        return -1, str(error)


def _illegal(sheet: Sheet, game: int, standing: Ints) -> str:
    bracket = sheet.bracket
    where, pick = bracket.round_name(bracket.stages[game]), standing[len(bracket.teams) + game]
    sides = " v ".join(bracket.teams[standing[slot]] for slot in bracket.slots[game])
    if pick < 0:
        return f"no pick in {where} is from its game {sides}"
    return f"{bracket.teams[pick]} is picked in {where}, but its game there is {sides}"
