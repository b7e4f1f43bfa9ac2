"""The progress bar, and Ctrl-C."""

import signal
import sys
import threading
import time
from typing import Any

WIDTH = 30


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class Progress:
    """Is told by the library how far it is, and answers whether to go on.

    Once the search has begun there are rules to keep, so the first Ctrl-C only ends the search. Before that, and the
    second time, it raises KeyboardInterrupt as usual.
    """

    def __init__(self, show: bool | None) -> None:
        self._notebook = _in_notebook()
        self._show = show if show is not None else self._notebook or (sys.stderr is not None and sys.stderr.isatty())
        self._display: Any = None
        self._shown_at = 0.0
        self._searching = False
        self._stopped = False
        self._handles_signal = False

    def __enter__(self) -> "Progress":
        on_main_thread = threading.current_thread() is threading.main_thread()
        self._handles_signal = on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if self._handles_signal:
            signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        if self._handles_signal:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if self._shown_at:
            self._draw("", None)

    def __call__(self, stage: str, share: float) -> bool:
        self._searching |= stage == "searching"
        if self._show and time.monotonic() - self._shown_at > 0.1:
            self._shown_at = time.monotonic()
            self._draw(stage, share)
        return not self._stopped

    def _interrupt(self, *_: object) -> None:
        if self._stopped or not self._searching:
            raise KeyboardInterrupt
        self._stopped = True

    def _draw(self, stage: str, share: float | None) -> None:
        if self._notebook:
            bundle = {"text/html": "" if share is None else f'<progress value="{share:.3f}"></progress> {stage}'}
            if self._display is None:
                self._display = sys.modules["IPython"].display.display(bundle, raw=True, display_id=True)
            else:
                self._display.update(bundle, raw=True)
            return
        line = "" if share is None else f"[{'#' * round(share * WIDTH):<{WIDTH}}] {share:4.0%} {stage}"
        print(f"\r{line:<{WIDTH + 25}}\r", end="", file=sys.stderr, flush=True)
