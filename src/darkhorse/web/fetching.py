"""A season from ESPN, handed to the page as if it had been pasted."""

import threading

import darkhorse as dh
from darkhorse.core.files import home, read_text
from darkhorse.web.settings import FILES, FetchSettings, FieldError, beside
from darkhorse.web.work import Job, Message

_one_at_a_time = threading.Lock()


def fetched(settings: FetchSettings, job: Job) -> Message:
    """The folder keeps each day's games, so that the next fetch is short."""
    folder = home() / "fetched" / f"{'women' if settings.women else 'men'}-{settings.season}"
    if not _one_at_a_time.acquire(blocking=False):
        raise FieldError("season", "Another fetch is running. Try again when it has finished.")
    try:
        for earlier in folder.glob("*.csv"):
            earlier.unlink()
        with beside("season"):
            options = settings.model_dump(exclude={"season"})
            dh.fetch(folder, settings.season, **options, progress=job.progress)
        files = {
            role: {"name": file.name, "text": read_text(file)}
            for file in folder.glob("*.csv")
            if (role := file.stem.removesuffix("-partial")) in FILES
        }
    except OSError as error:
        raise FieldError("season", f"Cannot write to {folder} ({error.strerror}).") from None
    finally:
        _one_at_a_time.release()
    return {"files": files, "said": " ".join(["Fetched.", *{}.fromkeys(job.notes)])}
