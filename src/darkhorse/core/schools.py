"""Which school a name means, by spelling rules, a list of aliases and the user's own answers."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

from darkhorse.core.errors import DarkhorseError
from darkhorse.core.files import home, read_text, write_file

ALIASES_VERSION = 1
SHORT = {"saint": "st", "state": "st", "mount": "mt", "univ": "university", "cent": "c"}
SHORT |= {word + end: word[0] for word in ("north", "south", "east", "west") for end in ("", "ern")}
SHORT |= {"central": "c", "the": "", "and": ""}
# States as the NCAA and the newspapers shorten them.
STATES = (
    "alabama ala, arizona ariz, arkansas ark, california calif, carolina caro, colorado colo, "
    "connecticut conn, florida fla, georgia ga, illinois ill, indiana ind, kentucky ky, "
    "louisiana la, michigan mich, mississippi miss, missouri mo, tennessee tenn, texas tex, "
    "washington wash, valley val"
)
SHORT |= dict(pair.split() for pair in STATES.split(", "))

_passing: ContextVar[Mapping[str, str] | None] = ContextVar("aliases", default=None)


def meanings(name: str) -> frozenset[str]:
    """The rules apply only to listed schools, so other teams' names must match as they are."""
    name = (_passing.get() or {}).get(_plain(name)) or remembered().get(_plain(name), name)
    return _schools().get(_key(name)) or frozenset([f"={' '.join(name.casefold().split())}"])


def is_school(name: str) -> bool:
    return len(_schools().get(_key(name), ())) == 1


def school_at_start(text: str) -> str:
    """ "Kansas State" from "Kansas State Wildcats"; the whole text if it names no school."""
    words = text.split()
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next((start for start in starts if _key(start) in _schools()), text)


def aliases_file() -> Path:
    return home() / "aliases.json"


@cache
def remembered() -> dict[str, str]:
    if not (path := aliases_file()).exists():
        return {}
    text = read_text(path)
    try:
        saved = json.loads(text)
        if saved["version"] == ALIASES_VERSION:
            return {_plain(name): team.strip() for name, team in saved["aliases"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise DarkhorseError(f"{path}: these are not aliases of version 1. Mend or delete the file.")


def remember(aliases: Mapping[str, str]) -> Path:
    """From now on, take each name to mean its team. An empty team forgets the name."""
    merged = remembered() | {_plain(name): team for name, team in aliases.items()}
    (path := aliases_file()).parent.mkdir(parents=True, exist_ok=True)
    kept = {name: team for name, team in merged.items() if team}
    write_file(path, json.dumps({"version": ALIASES_VERSION, "aliases": kept}, indent=1))
    remembered.cache_clear()
    return path


@contextmanager
def aliased(aliases: Mapping[str, str]) -> Iterator[None]:
    """Like `remember`, but only for this thread and this block. Nothing is saved."""
    token = _passing.set({_plain(name): team for name, team in aliases.items()})
    try:
        yield
    finally:
        _passing.reset(token)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


@lru_cache(maxsize=2**14)
def _key(name: str) -> str:
    letters = re.sub(
        r"[.'’‘\u02bb\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold()
    )
    words = re.findall(r"[^\W_]+", re.sub(r"^(the )?university of ", "", letters))
    return " ".join(filter(None, (SHORT.get(word, word) for word in words)))


@cache
def _schools() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        for name in () if line.startswith("#") else line.split("|"):
            found[_key(name)] = found.get(_key(name), frozenset()) | {line}
    return found
