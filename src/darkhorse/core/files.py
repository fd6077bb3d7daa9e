"""Reading and writing whole files."""

import csv
import io
import os
import secrets
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from darkhorse.core.errors import DarkhorseError

PathLike = str | os.PathLike[str]
MAX_FILE_BYTES = 500_000_000


@dataclass(frozen=True)
class InMemory:
    """Text that can go wherever a file can."""

    name: str
    text: str = field(repr=False)

    def __fspath__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name


def as_source(value: Any) -> Any:
    """A pandas or polars frame, or a list of them, as something that the readers take."""
    if isinstance(value, list | tuple):
        return [as_source(item) for item in value]
    if not hasattr(value, "columns"):
        return value
    import narwhals

    index = getattr(value, "index", None)
    named_rows = index is not None and (index.name or index.dtype.kind == "O")
    frame = narwhals.from_native(value.reset_index() if named_rows else value, eager_only=True)
    return InMemory("the data frame", frame.write_csv())


@cache
def _standard_input() -> bytes:
    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


def read_text(path: PathLike) -> str:
    """The path "-" is standard input."""
    if isinstance(path, InMemory):
        return path.text
    import chardet

    too_large = f"{path}: the file is over the limit of {MAX_FILE_BYTES // 10**6} MB."
    try:
        if path == "-":
            data = _standard_input()
        elif Path(path).stat().st_size > MAX_FILE_BYTES:
            raise DarkhorseError(too_large)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DarkhorseError(f"{path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_FILE_BYTES:  # a pipe has no size until it is read
        raise DarkhorseError(too_large)
    modern = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=modern, max_bytes=len(data) or 1)["encoding"]
    if encoding is None:
        raise DarkhorseError(f"{path}: this is not a text file. Save it as CSV.")
    return data.decode(encoding, errors="replace")


def write_file(path: PathLike, content: str | bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = Path(path).resolve()
    draft = target.parent / f".darkhorse-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise DarkhorseError(f"{path}: this is not a regular file. Choose another name.")
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise DarkhorseError(f"{path}: cannot write here ({error.strerror}).") from None
    finally:
        if draft.exists():
            draft.unlink()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which readers ignore."""
    return csv_text(
        [f"'{cell}" if isinstance(cell, str) and cell[:1] in [*"=+-@"] else cell for cell in row]
        for row in rows
    )
