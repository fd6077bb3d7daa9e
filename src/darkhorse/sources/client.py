"""Patient, polite requests."""

import json
import time
from typing import Any

import httpx

from darkhorse.core.errors import DarkhorseError

TRIES = 4
MAX_REPLY_BYTES = 30_000_000
MAX_REPLY_SECONDS = 90


class Client:
    def __init__(self, pause: float) -> None:
        if not 0 <= pause <= 60:
            raise DarkhorseError("The pause between requests is 0 to 60 seconds.")
        self._pause = pause
        self.http = httpx.Client(
            timeout=20, follow_redirects=True, headers={"User-Agent": "darkhorse"}
        )

    def text(self, address: str, **query: Any) -> str:
        problem = ""
        for attempt in range(TRIES):
            time.sleep(self._pause * 3**attempt)
            try:
                with self.http.stream("GET", address, params=query or None) as reply:
                    if reply.status_code == httpx.codes.OK:
                        return self._body(reply).decode(reply.encoding or "utf-8", "replace")
                    problem = f"it answered {reply.status_code}"
                    if (
                        reply.status_code < 500
                        and reply.status_code != httpx.codes.TOO_MANY_REQUESTS
                    ):
                        break
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                problem = str(error) or type(error).__name__
        raise DarkhorseError(
            f"{address}: {problem}. Run the same command later to go on from here."
        )

    def json(self, address: str, **query: Any) -> Any:
        text = self.text(address, **query)
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise DarkhorseError(f"{address}: the reply is cut short, or is not JSON.") from None

    @staticmethod
    def _body(reply: httpx.Response) -> bytes:
        body, deadline = bytearray(), time.monotonic() + MAX_REPLY_SECONDS
        for part in reply.iter_bytes():
            body += part
            if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise DarkhorseError(f"{reply.url}: the reply is too long or too slow.")
        return bytes(body)
