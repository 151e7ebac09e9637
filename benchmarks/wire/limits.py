"""Discord's rate limits. Only the global one is published; the other sizes are what bot authors report."""

import re
import time
from collections import Counter

from benchmarks.wire.interactions import TOKEN_PREFIX

GLOBAL = (50, 1.0)
"""So many requests in so many seconds."""
_CHANNEL = (5, 5.0)
_TOKEN = (5, 2.0)
_BUCKET = re.compile(rf"(POST|PATCH|DELETE) /channels/(\d+)|/webhooks/\d+/({TOKEN_PREFIX}\d+)")


class Limits:
    """Counts requests, and once `enforced` refuses those past a limit."""

    def __init__(self) -> None:
        self.enforced = False
        self.counted = Counter[str]()
        """Under "global", each request under that limit, and "429" for each refusal."""
        self._windows: dict[object, tuple[float, int]] = {}

    def admit(self, route: str) -> tuple[dict[str, str], dict[str, object] | None]:
        """The answer's headers, and its body if it is a refusal."""
        if is_global := TOKEN_PREFIX not in route:
            self.counted["global"] += 1
        if not self.enforced:
            return {}, None
        if is_global and (window := self._take("global", *GLOBAL))[0] < 0:
            return self._refuse({"X-RateLimit-Global": "true"}, window[1], is_global=True)
        if not (found := _BUCKET.search(route)):
            return {}, None
        size, seconds = _TOKEN if found[3] else _CHANNEL
        left, reset = self._take(found.groups(), size, seconds)
        headers = {"Limit": size, "Remaining": max(left, 0), "Reset-After": reset, "Bucket": found[1] or "token"}
        named = {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}
        return self._refuse(named, reset, is_global=False) if left < 0 else (named, None)

    def _take(self, bucket: object, size: int, seconds: float) -> tuple[int, float]:
        """The requests left after this one, and the seconds until the window resets."""
        now = time.monotonic()
        ends, used = self._windows.get(bucket, (0, 0))
        self._windows[bucket] = ends, used = (ends, used + 1) if now < ends else (now + seconds, 1)
        return size - used, round(ends - now + 0.001, 3)

    def _refuse(
        self, headers: dict[str, str], wait: float, *, is_global: bool
    ) -> tuple[dict[str, str], dict[str, object]]:
        self.counted["429"] += 1
        return headers, {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
