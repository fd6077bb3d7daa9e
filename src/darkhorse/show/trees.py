"""Trees in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from darkhorse.replay.tree_study import TreeStudy
from darkhorse.show.bracket import BracketDrawing
from darkhorse.show.text import line, table, with_error


def study(found: TreeStudy) -> Iterator[RenderableType]:
    text = line(str(found.tree))
    text.overflow = "fold"
    yield text
    settings = found.settings
    pruning = f"{settings.folds} folds" if settings.folds else f"confidence {settings.confidence:g}"
    yield line(f"\nNumber of leaves: {found.tree.leaves}", "bold")
    yield line(
        f"From {len(found.training):,} cases, with {pruning} and leaves of {settings.min_leaf}."
    )
    if found.marks:
        how = (
            "of the test"
            if found.predictions
            else "of later seasons, each learnt from those before"
        )
        yield line(f"\nOn {found.marks[0].cases:,} cases {how}", "bold")
        yield table(
            ["", "Accuracy", "Kappa", "ROC area", "Log loss"],
            (
                [
                    m.name,
                    with_error(m.accuracy),
                    *(f"{e.value:.2f} ± {e.error:.2f}" for e in (m.kappa, m.roc_area, m.log_loss)),
                ]
                for m in found.marks
            ),
        )
    elif found.predictions:
        yield line(f"\nPredictions: {', '.join(found.predictions)}")
    if found.event and (winners := found.bracket) is not None:
        yield line(f"\nThe tree's bracket for {found.event.name}", "bold")
        yield BracketDrawing(found.event.tournament, winners)
