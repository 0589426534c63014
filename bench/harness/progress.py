"""Progress on standard error: one line kept current on a terminal, and a few lines in a log."""

import sys
import time

LOG_INTERVAL_SECONDS = 10
ERASE_LINE = "\r\x1b[K"


class Progress:
    def __init__(self, title: str, steps: int) -> None:
        self.title = title
        self.steps = steps
        self.step = 0
        self.started = self.next_log = time.monotonic()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if sys.stderr.isatty():
            print(ERASE_LINE, end="", file=sys.stderr, flush=True)

    def begin(self, label: str) -> None:
        self.step += 1
        now = time.monotonic()
        line = f"{self.title}: {self.step}/{self.steps} {label} ({now - self.started:.0f} s)"
        if sys.stderr.isatty():
            print(ERASE_LINE + line, end="", file=sys.stderr, flush=True)
        elif now >= self.next_log:
            self.next_log = now + LOG_INTERVAL_SECONDS
            print(line, file=sys.stderr)
